package emitters

import (
	"log"
)

func (s *System) notify(err error) {
	if text := err.Error(); text != s.lastNotice {
		s.lastNotice, s.notices = text, append(s.notices, err)
	}
}

func (s *System) deliverNotices() {
	for _, queue := range [...]*[]error{&s.engine.Backends.Notices, &s.engine.Notices} {
		for _, err := range *queue {
			s.notify(err)
		}
		*queue = nil
	}
	notices := s.notices
	s.notices = nil
	for _, err := range notices {
		if s.onNotice != nil {
			s.onNotice(err)
		} else {
			log.Print("hibana: ", err)
		}
	}
}
