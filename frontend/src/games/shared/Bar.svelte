<script lang="ts">
  let { label, hp, max }: { label: string; hp: number; max: number } = $props();

  const width = $derived(`${(100 * Math.max(0, hp)) / Math.max(1, max)}%`);
</script>

<div role="meter" aria-label={label} aria-valuemin={0} aria-valuemax={max} aria-valuenow={hp}>
  <span class="lost" style:width></span>
  <span style:width></span>
</div>

<style>
  div {
    position: relative;
    height: 0.65rem;
    border: 1px solid var(--edge);
    background: #120b0c;
  }

  span {
    position: absolute;
    height: 100%;
    background: linear-gradient(#e4573f, #8f1c1c);
  }

  .lost {
    background: var(--bright);
    transition: width 0.4s 0.3s;
  }
</style>
