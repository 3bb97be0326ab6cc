<!-- A modal that is open for as long as it is rendered. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { title, onclose, children }: { title: string; onclose: () => void; children: Snippet } = $props();
  const id = $props.id();

  function open(dialog: HTMLDialogElement) {
    dialog.showModal();
    // Removing a dialog, unlike closing it, does not hand the focus back.
    return () => opener instanceof HTMLElement && opener.focus();
  }
  const opener = document.activeElement;
</script>

<dialog class="panel" aria-labelledby={id} {onclose} {@attach open}>
  <div class="stack">
    <h2 {id}>{title}</h2>
    {@render children()}
  </div>
</dialog>

<style>
  h2 {
    color: var(--bright);
    font-size: 1.3rem;
    letter-spacing: 0;
  }
</style>
