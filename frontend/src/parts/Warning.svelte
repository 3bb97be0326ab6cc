<!-- A trouble that stays on screen for as long as it lasts. -->
<script lang="ts">
  const { title, detail = "" }: { title: string; detail?: string } = $props();
</script>

<p class="panel" role="alert"><strong>{title}</strong> {detail}</p>

<style>
  p.panel {
    flex: none;
    padding-block: 0.6rem;
    border-color: var(--bad);
    box-shadow: none;
    overflow-wrap: anywhere;
  }

  strong {
    color: var(--bad);
  }
</style>
