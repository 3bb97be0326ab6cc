<script lang="ts">
  import { untrack } from "svelte";
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { State } from "../lib/types.gen";
  import Dialog from "./Dialog.svelte";
  import PathField from "./PathField.svelte";

  const { view, id, onclose }: { view: State; id: string; onclose: () => void } = $props();
  const launcher = useLauncher();
  const words = texts.games;
  const old = untrack(() => view.added.find((game) => game.id === id));
  const save = $state({
    replaces: old?.id ?? "",
    program: old?.program ?? "",
    arguments: old?.arguments ?? "",
    folder: old?.folder ?? "",
    profile: old?.profileFile ? "" : untrack(() => id),
    profileFile: old?.profileFile ?? "",
  });
  let problem = $state("");
  const teams = $derived(view.team?.game.id && !view.team.game.bundled ? view.team.game : undefined);
  const known = $derived(
    view.games.filter(
      (game) => !game.bundled && game.id !== teams?.id && (game.id === id || !view.added.some((other) => other.id === game.id)),
    ),
  );

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    problem = await launcher.attempt({ games: { save } });
    if (!problem) onclose();
  }
</script>

<Dialog title={old ? words.editNamed(old.name) : words.add} wide {onclose}>
  <form class="stack" onsubmit={submit}>
    <PathField label={words.program} bind:value={save.program} />
    <label>
      <span class="muted small">{words.arguments}</span>
      <input type="text" autocomplete="off" spellcheck="false" placeholder={words.argumentsHint} bind:value={save.arguments} />
    </label>
    <PathField label={words.folder} placeholder={words.folderHint} folder bind:value={save.folder} />
    <label>
      <span class="muted small">{words.profile}</span>
      <select bind:value={save.profile}>
        {#if teams}<option value={teams.id}>{words.fromTeam(teams.name)}</option>{/if}
        <option value="">{words.fromFile}</option>
        {#each known as game (game.id)}<option value={game.id}>{game.name}</option>{/each}
      </select>
    </label>
    {#if save.profile === ""}<PathField label={words.profileFile} near={save.program} bind:value={save.profileFile} />{/if}
    {#if problem}<p class="error small" role="alert">{problem}</p>{/if}
    <div class="row end">
      <button type="button" onclick={onclose}>{texts.common.cancel}</button>
      <button class="primary">{words.save}</button>
    </div>
  </form>
</Dialog>

<style>
  .end {
    justify-content: flex-end;
  }

  p {
    overflow-wrap: anywhere;
  }

  select {
    width: 100%;
    padding: 0.45rem 0.5rem;
    border: 1px solid var(--edge);
    border-radius: var(--radius);
    background: #0d0a0b;
    color: inherit;
    color-scheme: dark;
    font: inherit;
  }
</style>
