<!-- The running build, and why it does not update, if it does not. -->
<script lang="ts">
  import { texts } from "../lib/texts";
  import type { Update } from "../lib/types.gen";
  import Dialog from "./Dialog.svelte";

  const { build, update }: { build: string; update: Update } = $props();
  let open = $state(false);
  const close = () => (open = false);
  const note = $derived.by(() => {
    if (!update.enabled) return texts.update.never;
    return update.problem ? texts.update.failed : "";
  });
</script>

<span class="muted small clip">{texts.common.build(build)}</span>
{#if note}
  <button class="quiet link small" onclick={() => (open = true)}>{note}</button>
{:else if update.percent > 0}
  <span class="muted small clip">{texts.update.arriving(update.percent)}</span>
{/if}

{#if open}
  <Dialog title={texts.common.build(build)} onclose={close}>
    <p>{update.problem || texts.update.fine}</p>
    <button onclick={close}>{texts.common.close}</button>
  </Dialog>
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
