<!-- A lantern as tall as its parent. Its light spills past its box. -->
<script lang="ts">
  const { lit = true, waiting = false }: { lit?: boolean; waiting?: boolean } = $props();
  const id = $props.id();
</script>

<span class={["lantern", { lit, waiting }]} aria-hidden="true">
  <svg viewBox="0 0 120 200">
    <radialGradient {id} cy="0.6" r="0.7">
      <stop stop-color="#ffe9b0" />
      <stop offset="0.45" stop-color="#f2a53c" />
      <stop offset="1" stop-color="#8f4415" />
    </radialGradient>
    <path d="M22 70h76l-13 96H35z" fill={lit ? `url(#${id})` : "#1b171b"} />
    {#if lit}
      <path d="M60 96c3 14 13 21 13 34a13 13 0 0 1-26 0c0-8 4-11 6-17 2 3 3 4 4 4 2-6 1-13 3-21z" fill="#fffaea" />
      <path d="M60 124c3 5 5 7 5 11a5 5 0 0 1-10 0c0-4 3-6 5-11z" fill="#f5b552" />
    {/if}
    <g class="iron" stroke-linejoin="round">
      <circle cx="60" cy="14" r="10" fill="none" stroke-width="3.5" />
      <path d="M53 24h14l3 12H50zM48 36h24c3 14 16 22 32 27v8H16v-8c16-5 29-13 32-27z" />
      <path d="M20 71h5l13 95h-5zM95 71h5l-13 95h-5zM53 148h14v18H53z" />
      <path d="M28 166h64v7l-18 7-9 6-5 11-5-11-9-6-18-7z" />
    </g>
    <path d="M40 166 35 100c0-14 14-22 25-28 11 6 25 14 25 28l-5 66" fill="none" stroke="#2a1b12" stroke-width="2.5" />
  </svg>
</span>

<style>
  .lantern {
    position: relative;
    display: inline-block;
    height: 100%;
    aspect-ratio: 3 / 5;
  }

  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  .iron {
    fill: #1d1512;
    stroke: #75634f;
    stroke-width: 1.5;
  }

  .lit .iron {
    stroke: #b07c3e;
  }

  .lit::before {
    content: "";
    position: absolute;
    inset: -30% -105% -50%;
    background: radial-gradient(closest-side, rgb(255 178 80 / 0.42), rgb(240 140 50 / 0.13) 45%, transparent);
    pointer-events: none;
  }

  .waiting::before {
    animation: breathe 1.4s ease-in-out infinite alternate;
  }

  @keyframes breathe {
    to {
      opacity: 0.35;
    }
  }
</style>
