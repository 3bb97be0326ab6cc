<script lang="ts">
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import Dialog from "./Dialog.svelte";

  const { onclose }: { onclose: () => void } = $props();
  const launcher = useLauncher();
  const id = $props.id();
  let name = $state("");
  let problem = $state("");

  async function invite(event: SubmitEvent) {
    event.preventDefault();
    problem = await launcher.attempt({ inviteByName: { name } });
    if (!problem) onclose();
  }
</script>

<Dialog title={texts.players.byName} {onclose}>
  <form class="stack" onsubmit={invite}>
    <input
      type="text"
      dir="auto"
      autocomplete="off"
      spellcheck="false"
      placeholder={texts.players.theirName}
      aria-label={texts.players.theirName}
      aria-invalid={problem !== ""}
      aria-describedby={id}
      bind:value={name}
    />
    {#if problem}<p {id} class="error" role="alert">{problem}</p>{/if}
    <div class="row">
      <button type="button" onclick={onclose}>{texts.common.cancel}</button>
      <button class="primary" disabled={!name.trim()}>{texts.players.invite}</button>
    </div>
  </form>
</Dialog>

<style>
  .row {
    justify-content: flex-end;
    margin-top: 0.5rem;
  }
</style>
