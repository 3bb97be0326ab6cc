<!-- Whose game differs from the team's, and who must update. -->
<script lang="ts">
  import { texts } from "../lib/texts";
  import type { Member } from "../lib/types.gen";
  import Warning from "./Warning.svelte";

  const { members }: { members: Member[] } = $props();
  const differing = $derived(members.filter((member) => member.mismatch));
</script>

{#if differing.length > 0}
  <div class="stack">
    {#each differing as { key, name, mismatch } (key)}
      <Warning title={texts.team.mismatch(name)} detail={mismatch} />
    {/each}
  </div>
{/if}

<style>
  div.stack {
    flex: none;
    max-height: 8rem;
    overflow-y: auto;
  }
</style>
