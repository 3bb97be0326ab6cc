package desktop

import (
	"slices"
	"strings"
	"testing"
)

const program = `C:\Users\Zoë & Al's (new)\a=b\Lamplight.exe`

// stored spells a rule of the program as the firewall's prompt does, in lower case.
func stored(fields string) string {
	return "v2.10|" + fields + "|App=" + strings.ToLower(program) + "|Name=Lamplight|"
}

func TestJudgeFirewall(t *testing.T) {
	const allow, block = "Action=Allow|Active=TRUE|Dir=In", "Action=Block|Active=TRUE|Dir=In"
	both := []string{stored(allow + "|Protocol=6"), stored(allow + "|Protocol=17")}
	for name, test := range map[string]struct {
		rules []string
		want  FirewallState
	}{
		"no rule":            {nil, FirewallMissing},
		"our rules":          {both, FirewallAllowed},
		"both boxes ticked":  {[]string{stored(allow + "|Profile=Private|Profile=Public")}, FirewallAllowed},
		"private only":       {[]string{stored(allow + "|Profile=Private")}, FirewallMissing},
		"TCP only":           {both[:1], FirewallMissing},
		"a dismissed prompt": {append(both[:2:2], stored(block+"|Protocol=17|Profile=Public")), FirewallMissing},
		"a disabled block":   {append(both[:2:2], stored("Action=Block|Active=FALSE|Dir=In")), FirewallAllowed},
		"outbound":           {[]string{stored("Action=Allow|Active=TRUE|Dir=Out")}, FirewallMissing},
		"the file has moved": {[]string{"v2.10|" + allow + `|App=c:\lamplight.exe|`}, FirewallMissing},
	} {
		if got := judgeFirewall(program, []string{"Private", "Public"}, test.rules); got != test.want {
			t.Errorf("%s: %s, want %s", name, got, test.want)
		}
	}
	if got := judgeFirewall(program, nil, nil); got != FirewallNotNeeded {
		t.Errorf("with the firewall off: %s", got)
	}
}

func TestNetshTouchesOnlyThisProgramsInboundRules(t *testing.T) {
	remove, add := netshArguments(program)
	for _, line := range append(add, remove) {
		if parts := strings.Split(line, `"`); len(parts) != 3 || parts[1] != program || !strings.HasSuffix(parts[0], " dir=in program=") {
			t.Errorf("netsh %s", line)
		}
	}
}

func FuzzFirewallRule(f *testing.F) {
	f.Add(stored("Action=Allow|Active=TRUE|Dir=In"))
	f.Fuzz(func(t *testing.T, text string) {
		rules := []string{text, stored("Action=Block|Active=TRUE|Dir=In")}
		for range 2 {
			if judgeFirewall(program, []string{"Public"}, rules) != FirewallMissing {
				t.Errorf("%q beat a rule that blocks", text)
			}
			slices.Reverse(rules)
		}
	})
}
