package link

import (
	"maps"
	"net/netip"
	"time"

	"github.com/lamplight-coop/lamplight/internal/addrgroup"
)

const (
	// One address may begin 400 handshakes a second, 256 at once: a thousand
	// players behind it are back within three seconds of a restart.
	offerEveryPerIP = time.Second / 400
	offerBurstPerIP = 256
	// All addresses together may begin twice that, so one cannot use it up.
	offerEveryInAll = offerEveryPerIP / 2
	offerBurstInAll = 2 * offerBurstPerIP
	// reserveStep is the part of that burst which each rank leaves to those above it.
	reserveStep = 64

	// Each handshake costs one credit. An address starts with a full team's worth, and
	// gets back up to that by one each creditEvery.
	startCredit = 64
	creditEvery = time.Second
	// lightUse is the credit that one household may have out, and still rank as new.
	lightUse = 8
	// A link that is let in earns trustCredit, so a crowd's rate grows with each round trip.
	trustCredit = 4
	mostCredit  = offerBurstPerIP
	// An address that offers with no credit is in debt, until one of its links is let in
	// or it has had no offer dropped for debtLife.
	debtLife = 5 * time.Second
	// Debtors share 20 handshakes a second beyond their credit: under 1% of a core.
	offerEveryInDebt = time.Second / 20
	offerBurstInDebt = 16

	// Accounts that say nothing are forgotten each sweepEvery, and beyond maxAccounts so is earned credit.
	sweepEvery  = 10 * time.Second
	maxAccounts = 2 * maxLinks
)

// bucket is a token bucket, kept as the instant at which it will be full again.
type bucket instant

func (b bucket) has(now instant, every time.Duration, burst int) bool {
	return max(instant(b), now)+every <= now+time.Duration(burst)*every
}

func (b *bucket) take(now instant, every time.Duration) { *b = bucket(max(instant(*b), now) + every) }

// payer is who pays for a handshake: its address, or else the trusted link that its
// offer names. So a player who is only looking for the host shares nobody's debt.
type payer struct {
	group netip.Addr
	link  fingerprint
}

func payerAt(addr netip.Addr) payer { return payer{group: addrgroup.Of(addr)} }

func payerOf(c *Conn) payer { return payer{link: c.fingerprint} }

type account struct {
	credit    int
	countedAt instant // when credit was last brought up to date
	debtUntil instant
	rate      bucket
}

func (a account) at(now instant) account {
	if earned := int((now - a.countedAt) / creditEvery); a.credit+earned < startCredit {
		a.credit, a.countedAt = a.credit+earned, a.countedAt+time.Duration(earned)*creditEvery
	} else {
		a.credit, a.countedAt = max(a.credit, startCredit), now
	}
	return a
}

// ranks is how many there are.
const ranks = 4

// rank is 0 for the best claim on what all addresses share.
func (a account) rank(now instant) int {
	switch {
	case now < a.debtUntil:
		return 3
	case a.credit > startCredit:
		return 0
	case a.credit > startCredit-lightUse:
		return 1
	}
	return 2
}

// budget decides which offers are worth the public-key work of an answer.
type budget struct {
	accounts     map[payer]account // one that is missing has startCredit, since its clock began long ago
	all, debtors bucket
	callers      patientCallers
	sweepAt      instant
}

// allow charges for an offer, if it may join those that are waiting, and returns its rank.
func (b *budget) allow(now instant, name handshakeName, who payer, waiting int) (rank int, allowed bool) {
	b.sweep(now)
	a := b.accounts[who].at(now)
	inDebt := a.credit == 0 || now < a.debtUntil
	rank = a.rank(now)
	burst := offerBurstInAll - rank*reserveStep
	allowed = waiting < burst && b.all.has(now, offerEveryInAll, burst) && a.rate.has(now, offerEveryPerIP, offerBurstPerIP)
	if inDebt {
		allowed = b.callers.hasWaited(now, name) && allowed && (a.credit > 0 || b.debtors.has(now, offerEveryInDebt, offerBurstInDebt))
	}
	switch {
	case allowed:
		b.charge(now, &a)
		if inDebt {
			b.callers.served(now, name)
		}
	case inDebt:
		a.debtUntil = now + debtLife
	default:
		return rank, false // and no account is opened, so their number grows no faster than handshakes
	}
	b.accounts[who] = a
	return rank, allowed
}

func (b *budget) charge(now instant, a *account) {
	b.all.take(now, offerEveryInAll)
	a.rate.take(now, offerEveryPerIP)
	if a.credit > 0 {
		a.credit--
	} else {
		b.debtors.take(now, offerEveryInDebt)
	}
}

func (b *budget) reward(now instant, who payer) {
	a := b.accounts[who].at(now)
	a.credit, a.debtUntil = min(a.credit+trustCredit, mostCredit), 0
	b.accounts[who] = a
}

func (b *budget) sweep(now instant) {
	if now < b.sweepAt {
		return
	}
	b.sweepAt = now + sweepEvery
	crowded := len(b.accounts) > maxAccounts
	maps.DeleteFunc(b.accounts, func(_ payer, a account) bool {
		a = a.at(now)
		return now >= a.debtUntil && (a.credit == startCredit || crowded && a.credit > startCredit)
	})
}
