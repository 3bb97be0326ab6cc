<!-- A hunter in one of the six coats. -->
<script lang="ts">
  const { look }: { look: number } = $props();
  const coats = ["#b83a44", "#2f9c96", "#dd9a34", "#8a5cc4", "#6b8f3f", "#d8cfb8"];
</script>

<svg viewBox="0 0 32 32" aria-hidden="true">
  <circle cx="16" cy="16" r="16" fill="#4a3d3a" />
  <path d="M5 27.6 8 21l5-2h6l5 2 3 6.6a16 16 0 0 1-22 0z" fill={coats[look]} />
  <path d="M12 12h8v5l-4 5-4-5z" fill="#e3c7a4" />
  <path d="m5 14 6-3 2-6h6l2 6 6 3z" fill="#120e12" />
  <path d="m11.6 9.2-.6 1.8h10l-.6-1.8z" fill={coats[look]} />
</svg>

<style>
  svg {
    display: block;
    flex: none;
    width: var(--size, 1.7rem);
    height: var(--size, 1.7rem);
  }
</style>
