package launcher

import (
	"errors"
	"slices"
	"strings"

	"github.com/lamplight-coop/lamplight/proto/invite"
	"github.com/lamplight-coop/lamplight/proto/label"
	"github.com/lamplight-coop/lamplight/proto/link"
	"github.com/lamplight-coop/lamplight/sdk/discovery"
)

// target is a host to join.
type target struct {
	// where is an invite link or an address.
	where string
	// key is the key that the host must have, or zero to leave that to the SDK.
	key link.Key
	// label stands for the host until it gives its name. It holds no secret.
	label string
}

func (l *Launcher) join(to target) error {
	return l.startSession(func(_ string, e *errands) (*session, error) {
		return l.dial(to, nil, e)
	})
}

func (l *Launcher) joinPasted(text string) error {
	text = strings.TrimSpace(text)
	if text == "" {
		return errNoTarget
	}
	to, err := pastedTarget(text)
	if err != nil {
		return err
	}
	return l.join(to)
}

func (l *Launcher) joinFound(key string) error {
	l.mu.Lock()
	hosts := l.hosts
	l.mu.Unlock()
	at := slices.IndexFunc(hosts, func(host discovery.Host) bool { return host.Key.String() == key })
	if at < 0 {
		return errHostGone
	}
	return l.join(target{where: hosts[at].Address.String(), key: hosts[at].Key, label: hosts[at].Name})
}

// Open joins a link that was clicked, as soon as the player has a name. It gives
// up a join that has not succeeded, but never takes the player out of a lobby.
func (l *Launcher) Open(link string) {
	if link == "" {
		return
	}
	if current := l.current(); current != nil {
		to, err := pastedTarget(link)
		switch {
		case err != nil:
			l.report(err)
			return
		case current.server == nil && !current.inLobby():
			l.report(l.disconnect())
		case to.key == current.hostKey():
			return
		default:
			l.report(errOtherLink)
			return
		}
	}
	l.update(func() { l.startLink = link })
	l.joinStartLink()
}

// joinStartLink joins the link that waits for a name, if both are there.
func (l *Launcher) joinStartLink() {
	var text string
	l.update(func() {
		if l.name != "" {
			text, l.startLink = l.startLink, ""
		}
	})
	if text != "" {
		l.report(l.joinPasted(text))
	}
}

// retry starts afresh after a refusal. A server keeps running.
func (l *Launcher) retry() error {
	l.switching.Lock()
	defer l.switching.Unlock()
	old := l.current()
	if old == nil || old.refused() == nil {
		return nil
	}
	if old.server != nil {
		return l.redial(old, old.errands)
	}
	if err := l.redial(old, newErrands()); err != nil {
		return err
	}
	old.errands.stop()
	l.update(func() { l.finding = nil })
	return nil
}

// redial opens a new link in place of a refused one. It needs l.switching.
func (l *Launcher) redial(old *session, e *errands) error {
	to := old.target
	to.label = old.connection().Host
	again, err := l.dial(to, old.server, e)
	if err != nil {
		return err
	}
	l.update(func() { l.session = again })
	old.hangUp()
	return nil
}

func (l *Launcher) disconnect() error {
	l.switching.Lock()
	defer l.switching.Unlock()
	if l.closed {
		return errClosed
	}
	l.forgetResume()
	return l.endSession()
}

func (l *Launcher) startSession(start func(name string, e *errands) (*session, error)) error {
	l.switching.Lock()
	defer l.switching.Unlock()
	name := l.config.Home.Name()
	switch {
	case l.closed:
		return errClosed
	case name == "":
		return errNoName
	case l.current() != nil:
		return errConnected
	}
	if err := errors.Join(l.closeLibrary(), l.endRun()); err != nil {
		return err
	}
	l.leftGame = false
	e := newErrands()
	started, err := start(name, e)
	if err != nil {
		e.stop()
		return err
	}
	l.update(func() { l.session, l.problem, l.finding = started, "", nil })
	nudge(l.moved)
	return nil
}

// endSession needs l.switching.
func (l *Launcher) endSession() error {
	old := l.current()
	unsaved := l.endRun()
	l.crew.Close()
	if err := l.closeLibrary(); old == nil {
		return errors.Join(unsaved, err)
	}
	l.update(func() { l.session, l.finding, l.problem, l.askingToQuit = nil, nil, "", false })
	nudge(l.moved)
	old.hangUp()
	old.errands.stop()
	if old.server != nil {
		return errors.Join(unsaved, l.closeServer(old.server))
	}
	return unsaved
}

func pastedTarget(text string) (target, error) {
	if !invite.IsLink(text) {
		return target{where: text, label: label.Safe(text, label.MaxCharacters)}, nil
	}
	parsed, err := invite.Parse(text)
	if err != nil {
		return target{}, err
	}
	return target{where: parsed.String(), key: parsed.Host}, nil
}
