<!-- The members who are in one place: on a map, loading, or outside the game. -->
<script lang="ts">
  import type { Hunter } from "../lib/types.gen";
  import HunterRow from "./HunterRow.svelte";

  const { title, hunters, isMap = false }: { title: string; hunters: Hunter[]; isMap?: boolean } = $props();
</script>

{#if hunters.length > 0}
  <section class={["panel stack", { map: isMap }]} aria-label={title}>
    <h2>{title}</h2>
    <ul class="stack">
      {#each hunters as hunter (hunter.member.key)}
        <HunterRow {hunter} />
      {/each}
    </ul>
  </section>
{/if}

<style>
  section.panel {
    padding-block: 0.65rem;
    box-shadow: none;
  }

  section.stack,
  ul.stack {
    gap: 0.45rem;
  }

  section.map {
    border-color: var(--edge);
    background: radial-gradient(28rem 10rem at 0 0, rgb(245 170 70 / 0.2), transparent), var(--panel);
  }

  h2 {
    color: var(--muted);
  }

  .map h2 {
    color: var(--bright);
    font-size: 1.1rem;
    letter-spacing: 0.03em;
  }
</style>
