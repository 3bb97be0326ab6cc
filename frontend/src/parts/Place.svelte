<!-- The members who are in one place: on a map, loading, or outside the game. -->
<script lang="ts">
  import { texts } from "../lib/texts";
  import type { Member } from "../lib/types.gen";
  import Avatar from "./Avatar.svelte";
  import Ping from "./Ping.svelte";

  interface Props {
    title: string;
    members: Member[];
    isMap?: boolean;
    enemyOwner?: number;
  }
  const { title, members, isMap = false, enemyOwner }: Props = $props();
</script>

{#if members.length > 0}
  <section class={["panel stack", { map: isMap }]} aria-label={title}>
    <h2>{title}</h2>
    <ul class="stack">
      {#each members as member (member.key)}
        <li class="row">
          <Avatar name={member.name} />
          <p class="grow clip">
            <strong><bdi>{member.name}</bdi></strong>
            <bdi class="muted">{member.character}</bdi>
          </p>
          {#if member.seat === enemyOwner}
            <span class="tag" title={texts.hunt.enemyOwnerHint}>{texts.hunt.enemyOwner}</span>
          {/if}
          <span class="link">
            {#if member.online}
              <Ping ms={member.pingMs} />
            {:else}
              <span class="muted small">{texts.team.offline}</span>
            {/if}
          </span>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  section.panel {
    box-shadow: none;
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
    font-size: 1.2rem;
    letter-spacing: 0.03em;
  }

  strong {
    margin-right: 0.4rem;
  }

  .link {
    min-width: 4rem;
    text-align: right;
  }
</style>
