<!-- A first start by an invite link, which is joined once the player has a name. -->
<script lang="ts">
  import { texts } from "../lib/texts";
  import NameForm from "../parts/NameForm.svelte";
  import Vigil from "../parts/Vigil.svelte";
</script>

<Vigil title={texts.name.title} detail={texts.name.lead}>
  <NameForm submit={texts.name.first} />
</Vigil>
