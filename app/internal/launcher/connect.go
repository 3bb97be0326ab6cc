package launcher

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lamplight-coop/lamplight/netserver"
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

// host starts a server and joins it. The server has this player's key, so it
// lets them in and sends them the knocks.
func (l *Launcher) host() error {
	return l.startSession(func(name string) (*session, error) {
		server, err := netserver.Start(netserver.Config{
			Dir:      l.config.Home.Dir(),
			Identity: l.config.Home.Identity(),
			Name:     name,
			Listen:   l.config.Listen,
			Build:    l.config.Build,
			Log:      l.config.Log,
		})
		if err != nil {
			return nil, problem(fmt.Sprintf("Hosting could not start: %v", err))
		}
		own := target{where: server.LocalAddr().String(), key: server.Link().Host, label: name}
		joined, err := dial(l.config, name, own, server, l.publish)
		if err != nil {
			return nil, errors.Join(err, server.Close())
		}
		return joined, nil
	})
}

func (l *Launcher) join(to target) error {
	return l.startSession(func(name string) (*session, error) {
		return dial(l.config, name, to, nil, l.publish)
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

// Open joins a link that was clicked, as soon as the player has a name.
func (l *Launcher) Open(link string) {
	l.switching.Lock()
	l.startLink = link
	l.switching.Unlock()
	if l.config.Home.Name() != "" {
		l.joinStartLink()
	}
}

// joinStartLink joins Config.Link, once. No action waits for the outcome, so a
// failure goes into the state.
func (l *Launcher) joinStartLink() {
	l.switching.Lock()
	text := l.startLink
	l.startLink = ""
	l.switching.Unlock()
	if text == "" {
		return
	}
	if err := l.joinPasted(text); err != nil {
		l.update(func() { l.problem = sentence(err).Error() })
	}
}

// retry opens a new link in place of a refused one. A server keeps running.
func (l *Launcher) retry() error {
	l.switching.Lock()
	defer l.switching.Unlock()
	old := l.current()
	if old == nil || !old.refused() {
		return nil
	}
	again, err := dial(l.config, l.config.Home.Name(), old.target, old.server, l.publish)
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
	return l.endSession()
}

func (l *Launcher) startSession(start func(name string) (*session, error)) error {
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
	started, err := start(name)
	if err != nil {
		return err
	}
	l.update(func() { l.session, l.problem = started, "" })
	return nil
}

// endSession needs l.switching.
func (l *Launcher) endSession() error {
	old := l.current()
	if old == nil {
		return nil
	}
	l.update(func() { l.session = nil })
	old.hangUp()
	if old.server != nil {
		return old.server.Close()
	}
	return nil
}

func pastedTarget(text string) (target, error) {
	if !invite.IsLink(text) {
		return target{where: text, label: label.Safe(text, label.MaxCharacters)}, nil
	}
	parsed, err := invite.Parse(text)
	if err != nil {
		return target{}, err
	}
	return target{where: parsed.String()}, nil
}
