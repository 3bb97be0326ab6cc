package desktop

import (
	"slices"
	"strings"
)

// FirewallState says whether the Windows firewall lets friends reach this program.
type FirewallState string

const (
	// FirewallNotNeeded means that this is not Windows, or that its firewall is off.
	FirewallNotNeeded FirewallState = "not-needed"
	// FirewallAllowed means that UDP and TCP get in, on private and public networks.
	FirewallAllowed FirewallState = "allowed"
	// FirewallMissing means that a rule blocks the program, or that none allows it.
	FirewallMissing FirewallState = "missing"
)

// FirewallFlag names the flag with which [AllowInFirewall] starts this program as
// an administrator. The command line answers it with [WriteFirewallRules].
const FirewallFlag = "allow-in-firewall"

// IP protocol numbers, as a stored rule spells them.
const (
	protocolTCP = "6"
	protocolUDP = "17"
)

// rule is a firewall rule as Windows stores it ([MS-GPFAS], "Firewall Rule"):
// "v2.10|Action=Allow|Dir=In|Profile=Private|Profile=Public|App=c:\a.exe|".
// Unlike the output of netsh, it is the same in every language.
type rule map[string][]string

func parseRule(text string) rule {
	parsed := rule{}
	for field := range strings.SplitSeq(text, "|") {
		if key, value, found := strings.Cut(field, "="); found {
			parsed[key] = append(parsed[key], value)
		}
	}
	return parsed
}

func (r rule) has(key, want string) bool {
	return slices.ContainsFunc(r[key], func(value string) bool { return strings.EqualFold(value, want) })
}

// covers is like has, for the keys whose absence means "any".
func (r rule) covers(key, want string) bool {
	return len(r[key]) == 0 || r.has(key, want)
}

// judgeFirewall weighs the program's own inbound rules on the profiles whose
// firewall is on. As in Windows, a rule that blocks beats any that allows.
func judgeFirewall(program string, profiles, stored []string) FirewallState {
	if len(profiles) == 0 {
		return FirewallNotNeeded
	}
	var own []rule
	for _, text := range stored {
		if r := parseRule(text); r.has("App", program) && r.has("Dir", "In") && r.has("Active", "TRUE") {
			own = append(own, r)
		}
	}
	for _, profile := range profiles {
		if !letsIn(own, profile, protocolUDP) || !letsIn(own, profile, protocolTCP) {
			return FirewallMissing
		}
	}
	return FirewallAllowed
}

func letsIn(rules []rule, profile, protocol string) bool {
	allowed := false
	for _, r := range rules {
		if !r.covers("Profile", profile) || !r.covers("Protocol", protocol) {
			continue
		}
		if r.has("Action", "Block") {
			return false
		}
		allowed = allowed || r.has("Action", "Allow")
	}
	return allowed
}

// netshArguments gives the command lines that replace the program's inbound
// rules. A Windows path cannot hold a quote, so between quotes it stays text.
func netshArguments(program string) (remove string, add []string) {
	inbound := `dir=in program="` + program + `"`
	for _, protocol := range []string{"udp", "tcp"} {
		add = append(add, "advfirewall firewall add rule name=Lamplight "+inbound+" action=allow profile=any protocol="+protocol)
	}
	return "advfirewall firewall delete rule name=all " + inbound, add
}
