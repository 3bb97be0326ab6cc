<!-- The added games. Opened for one game, it shows only that game's form. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { State } from "../lib/types.gen";
  import Dialog from "./Dialog.svelte";
  import GameForm from "./GameForm.svelte";

  const { view, only }: { view: State; only: string | undefined } = $props();
  const launcher = useLauncher();
  const words = texts.games;
  let editing = $state(untrack(() => only));
  const close = () => (launcher.games = undefined);
</script>

{#if only === undefined}
  <Dialog title={words.title} wide onclose={close}>
    <ul class="stack">
      {#each view.added as { id, name, program, gone } (id)}
        <li class="row">
          <div class="grow">
            <strong class="clip">{name}</strong>
            <span class={["clip small", gone ? "error" : "muted"]} title={program}>{gone ? words.gone : program}</span>
          </div>
          <button aria-label={words.editNamed(name)} onclick={() => (editing = id)}>{words.edit}</button>
          <button
            class="quiet"
            aria-label={words.removeNamed(name)}
            onclick={() => launcher.ask(words.askRemove(name), { games: { remove: { id } } })}
          >
            {words.remove}
          </button>
        </li>
      {:else}
        <li class="muted">{words.empty}</li>
      {/each}
    </ul>
    <div class="row end">
      <button onclick={close}>{texts.common.close}</button>
      <button class="primary" onclick={() => (editing = "")}>{words.add}</button>
    </div>
  </Dialog>
{/if}
{#if editing !== undefined}
  <GameForm {view} id={editing} onclose={only === undefined ? () => (editing = undefined) : close} />
{/if}

<style>
  .end {
    justify-content: flex-end;
  }
</style>
