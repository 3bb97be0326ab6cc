<script lang="ts">
  import type { Snippet } from "svelte";
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { Team } from "../lib/types.gen";

  const { title, team, children }: { title: string; team: Team; children?: Snippet } = $props();
  const launcher = useLauncher();
  const leave = () => launcher.ask(texts.team.askLeave(team.members.length === 1, !team.game.lockstep), { leaveTeam: {} });
</script>

<div class="row">
  <div class="grow">
    <h1>{title}</h1>
    <p class="muted clip">{texts.team.taken(team.game.name, team.members.length, team.game.teamSize)}</p>
  </div>
  <button class="quiet" onclick={leave}>
    {texts.team.leave}
  </button>
  {@render children?.()}
</div>
