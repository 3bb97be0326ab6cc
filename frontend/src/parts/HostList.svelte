<script lang="ts">
  import Lantern from "../art/Lantern.svelte";
  import { texts } from "../lib/texts";
  import type { FoundHost } from "../lib/types.gen";
  import Ping from "./Ping.svelte";

  const { hosts, build, onjoin }: { hosts: FoundHost[]; build: string; onjoin: (key: string) => void } = $props();
</script>

{#if hosts.length === 0}
  <div class="searching stack grow" role="status">
    <div class="lamp"><Lantern lit={false} /></div>
    <strong>{texts.home.searching}</strong>
    <p class="muted small">{texts.home.searchingHint}</p>
  </div>
{:else}
  <ul class="stack grow">
    {#each hosts as host (host.key)}
      <li class="row">
        <div class="lamp"><Lantern /></div>
        <div class="grow" title={host.address}>
          <strong class="clip"><bdi>{host.name}</bdi></strong>
          <span class="muted small clip">{texts.home.online(host.players)} · {texts.common.build(host.build)}</span>
          {#if host.build !== build}<span class="other small clip">{texts.home.otherBuild}</span>{/if}
        </div>
        <Ping ms={host.pingMs} />
        <button aria-label={texts.home.joinHostNamed(host.name)} onclick={() => onjoin(host.key)}>
          {texts.home.joinHost}
        </button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  .searching {
    align-items: center;
    justify-content: center;
    padding-inline: 1.5rem;
    text-align: center;
  }

  .lamp {
    height: 4.5rem;
  }

  ul {
    min-height: 0;
    overflow-y: auto;
  }

  li {
    flex: none;
    padding: 0.65rem 0.8rem;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
  }

  .other {
    color: var(--flame);
  }

  li .lamp {
    height: 2.6rem;
  }
</style>
