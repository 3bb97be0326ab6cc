<script lang="ts">
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import Dialog from "./Dialog.svelte";

  const launcher = useLauncher();
  const close = () => (launcher.asking = undefined);

  function confirm() {
    if (launcher.asking) void launcher.act(launcher.asking.action);
    close();
  }
</script>

{#if launcher.asking}
  {const { question } = $derived(launcher.asking)}
  <Dialog title={question.title} onclose={close}>
    <p class="muted">{question.detail}</p>
    <div class="row">
      <button onclick={close}>{texts.common.cancel}</button>
      <button class="primary" onclick={confirm}>{question.confirm}</button>
    </div>
  </Dialog>
{/if}

<style>
  .row {
    justify-content: flex-end;
    margin-top: 0.5rem;
  }
</style>
