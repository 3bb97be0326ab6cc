<script lang="ts">
  import { focus } from "../lib/focus";
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { Game } from "../lib/types.gen";
  import Vigil from "../parts/Vigil.svelte";

  const { games }: { games: Game[] } = $props();
  const launcher = useLauncher();
  let picked = $state<string>();
  const game = $derived(picked ?? games[0]?.id ?? "");

  function create(event: SubmitEvent) {
    event.preventDefault();
    void launcher.act({ createTeam: { game } });
  }
</script>

<Vigil title={texts.noTeam.title} detail={texts.noTeam.lead}>
  <form class="stack" onsubmit={create}>
    <fieldset class="row" aria-label={texts.noTeam.game}>
      {#each games as { id, name, teamSize } (id)}
        <label class={["panel row", { picked: id === game }]}>
          <input type="radio" name="game" checked={id === game} onchange={() => (picked = id)} />
          <span class="grow">
            <strong class="clip">{name}</strong>
            <span class="muted small">{texts.noTeam.size(teamSize)}</span>
          </span>
        </label>
      {/each}
    </fieldset>
    <button class="primary large" {@attach focus}>{texts.noTeam.create}</button>
  </form>
</Vigil>

<style>
  form {
    align-items: center;
  }

  fieldset {
    flex-wrap: wrap;
    justify-content: center;
  }

  button {
    width: 22rem;
  }

  label.panel {
    padding: 0.4rem 0.9rem;
    line-height: 1.15;
    text-align: left;
    cursor: pointer;
  }

  label.picked {
    border-color: var(--edge);
  }

  input {
    accent-color: var(--flame);
  }
</style>
