// ENet has one resend timer for a peer, which it sets from the oldest unacknowledged
// command alone, and it doubles a command's timeout at each try. While a command that was
// unlucky a few times waits out its long timeout, no other loss is resent. At 10% loss
// that stops a link for seconds. No setting changes it, but the fields are public.
#include <enet/enet.h>

// resend_promptly undoes the doubling, and sets the timer from the command that is due first.
static inline void resend_promptly(ENetPeer *peer) {
  ENetList *sent = &peer->sentReliableCommands;
  enet_uint32 timeout = peer->roundTripTime + 4 * peer->roundTripTimeVariance;
  for (ENetListIterator i = enet_list_begin(sent); i != enet_list_end(sent); i = enet_list_next(i)) {
    ENetOutgoingCommand *command = (ENetOutgoingCommand *)i;
    if (command->sendAttempts > 1) command->roundTripTimeout = timeout;
    enet_uint32 due = command->sentTime + command->roundTripTimeout;
    if (i == enet_list_begin(sent) || (int)(due - peer->nextTimeout) < 0) peer->nextTimeout = due;
  }
}
