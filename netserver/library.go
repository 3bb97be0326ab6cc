package netserver

import "github.com/lamplight-coop/lamplight/proto/pb"

type library struct{}

func (s *Server) openLibrary() error      { return nil }
func (s *Server) closeLibrary()           {}
func (s *Server) replacing(*pb.WorldCopy) {}
