<!-- A seal with a name's first letter, in a colour that follows from the name. -->
<script lang="ts">
  const { name }: { name: string } = $props();
  const letters = $derived([...name]);
  const hue = $derived(letters.reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 360, 0));
</script>

<span style:--hue={hue} aria-hidden="true">{letters[0]?.toUpperCase()}</span>

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--size, 2rem);
    height: var(--size, 2rem);
    border: 1px solid var(--edge);
    border-radius: 50%;
    background: radial-gradient(circle at 35% 25%, hsl(var(--hue) 28% 30%), hsl(var(--hue) 30% 12%));
    color: var(--bright);
    font: 600 calc(var(--size, 2rem) * 0.475) / 1 var(--display);
  }
</style>
