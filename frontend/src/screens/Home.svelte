<script lang="ts">
  import Lantern from "../art/Lantern.svelte";
  import { focus } from "../lib/focus";
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";
  import type { State } from "../lib/types.gen";
  import HostList from "../parts/HostList.svelte";

  const { view }: { view: State } = $props();
  const launcher = useLauncher();
  const id = $props.id();
  let starting = $state(false);
  let target = $state("");
  let refusal = $state("");
  const problem = $derived(refusal || view.problem);

  async function host() {
    if (starting) return;
    starting = true;
    await launcher.act({ host: {} });
    starting = false;
  }

  async function join(event: SubmitEvent) {
    event.preventDefault();
    refusal = await launcher.attempt({ join: { target } });
  }
</script>

<div class="home">
  <section class="hero stack">
    <div class="lamp"><Lantern waiting={starting} /></div>
    <h1>{texts.home.title}</h1>
    <button class="primary host" aria-busy={starting} onclick={host} {@attach focus}>
      {starting ? texts.home.hostStarting : texts.home.host}
    </button>
    <p>{texts.home.hostHint}</p>
  </section>

  <section class="panel join stack">
    <h2>{texts.home.join}</h2>
    <HostList hosts={view.hosts} build={view.build} />
    <form class="stack" onsubmit={join}>
      <label class="muted small" for={id}>{texts.home.paste}</label>
      <div class="row">
        <input
          {id}
          type="text"
          autocomplete="off"
          spellcheck="false"
          placeholder={texts.home.pasteExample}
          aria-invalid={refusal !== ""}
          bind:value={target}
          oninput={() => (refusal = "")}
        />
        <button>{texts.home.pasteJoin}</button>
      </div>
      {#if problem}<p class="error small" role="alert">{problem}</p>{/if}
    </form>
  </section>
</div>

<style>
  .home {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 24rem;
    gap: 2rem;
    align-items: center;
  }

  section.hero {
    gap: 1.3rem;
    align-items: center;
    padding-bottom: 3rem;
    text-align: center;
  }

  .hero > * {
    position: relative;
  }

  .lamp {
    height: clamp(9rem, 33vh, 18rem);
  }

  .host {
    width: 20rem;
    height: 5rem;
    font: 600 2.1rem var(--display);
    letter-spacing: 0.12em;
  }

  .join {
    height: min(100%, 29rem);
  }

  form.stack {
    gap: 0.35rem;
    padding-top: 0.8rem;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  @media (width < 800px) {
    .home {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
