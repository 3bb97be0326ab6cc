<!-- A town at night. It never moves: the launcher stays open beside a game. -->
<script lang="ts">
  import { height, skyline, width } from "./skyline";

  const rows = [
    { ...skyline(90210, 610, 0.8), fill: "#211a22", glow: 0.3 },
    { ...skyline(77123, 720, 1.05), fill: "#151116", glow: 0.5 },
    { ...skyline(41977, 860, 1.35), fill: "#09080a", glow: 0.7 },
  ];
</script>

<svg viewBox="0 0 {width} {height}" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
  <defs>
    <linearGradient id="sky" x2="0" y2="1">
      <stop stop-color="#0a0910" />
      <stop offset="0.3" stop-color="#17131e" />
      <stop offset="0.52" stop-color="#35242a" />
      <stop offset="0.68" stop-color="#5a3522" />
    </linearGradient>
    <linearGradient id="fog" x2="0" y2="1">
      <stop stop-color="#7a4a2c" stop-opacity="0" />
      <stop offset="1" stop-color="#7a4a2c" stop-opacity="0.2" />
    </linearGradient>
    <radialGradient id="vignette" r="0.75">
      <stop offset="0.5" stop-opacity="0" />
      <stop offset="1" stop-opacity="0.65" />
    </radialGradient>
  </defs>
  <rect {width} {height} fill="url(#sky)" />
  {#each rows as row, depth (row.fill)}
    {#if depth > 0}<rect y="520" {width} height={height - 520} fill="url(#fog)" />{/if}
    <path d={row.outline} fill={row.fill} />
    <path d={row.windows} fill="#f5b552" opacity={row.glow} />
  {/each}
  <rect {width} {height} fill="url(#vignette)" />
</svg>

<style>
  svg {
    position: fixed;
    width: 100%;
    height: 100%;
  }
</style>
