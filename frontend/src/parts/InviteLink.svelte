<script lang="ts">
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";

  /** `brief` leaves room for the chat. */
  const { link, brief }: { link: string; brief: boolean } = $props();
  const launcher = useLauncher();
  // Long enough to read one word.
  const copiedMs = 2000;
  let field: HTMLInputElement;
  let copied = $state(false);

  async function copy() {
    try {
      await launcher.frame.copy(link);
      copied = true;
      setTimeout(() => (copied = false), copiedMs);
    } catch {
      field.focus();
      launcher.problem = texts.link.copyFailed;
    }
  }
</script>

<section class="panel stack">
  <div class="row">
    <h2 class="grow">{texts.link.title}</h2>
    <button
      class="quiet link small"
      aria-label={texts.link.revokeLabel}
      onclick={() => launcher.ask(texts.link.askRevoke, { revokeLink: {} })}
    >
      {texts.link.revoke}
    </button>
  </div>
  {#if !brief}<p class="muted small">{texts.link.hint}</p>{/if}
  <div class={brief ? "row small" : "stack"}>
    <input
      type="text"
      class="muted small"
      readonly
      value={link}
      aria-label={texts.link.label}
      bind:this={field}
      onfocus={() => field.select()}
    />
    <button onclick={copy} aria-live="polite">{copied ? texts.link.copied : texts.link.copy}</button>
  </div>
</section>

<style>
  h2 {
    letter-spacing: 0.02em;
  }

  .row.small button {
    padding-inline: 0.6rem;
  }

  input {
    text-overflow: ellipsis;
  }
</style>
