<script lang="ts">
  import { useLauncher } from "../lib/launcher.svelte";
  import { texts } from "../lib/texts";

  const { link }: { link: string } = $props();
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
  <h2>{texts.link.title}</h2>
  <p class="muted small">{texts.link.hint}</p>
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
</section>

<style>
  input {
    text-overflow: ellipsis;
  }
</style>
