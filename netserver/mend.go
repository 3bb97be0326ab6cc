package netserver

// Notices says what the store has mended, and what it could not, in a player's
// words and oldest first. They outlast restarts until they are dismissed.
func (s *Server) Notices() []string { return s.store.Notices() }

// DismissNotices forgets the notices.
func (s *Server) DismissNotices() {
	if err := s.store.DismissNotices(); err != nil {
		s.config.Log.Warn("the notices will be shown again at the next start", "error", err)
	}
}
