package links

import (
	"errors"
	"net/url"
	"strings"
)

// Link is a share link: <Server>/s/<ID>#k=<Key>&s=<Session>&a=<Agent>&e=<Step>.
type Link struct {
	Server string // scheme and host
	ID     string
	// The rest is in the fragment, which no request carries.
	Key, Session, Agent, Step string
}

// ParseLink reads a link, with or without its key. Its errors never quote the text, which may hold one.
func ParseLink(text string) (Link, error) {
	address, fragment := splitFragment(strings.TrimSpace(text))
	u, err := url.Parse(address)
	if err != nil || !isWebAddress(u) || !strings.HasPrefix(u.Path, "/s/") {
		return Link{}, errors.New("not a share link: expected https://<server>/s/<id>#k=<key>")
	}
	id := strings.TrimRight(strings.TrimPrefix(u.Path, "/s/"), "/")
	if !ValidID(id) {
		return Link{}, errors.New("the link's id is incomplete or mistyped: copy the whole link again")
	}
	values, err := url.ParseQuery(fragment)
	if err != nil {
		return Link{}, errors.New("the link's part after # is mistyped: copy the whole link again")
	}
	return Link{
		Server:  u.Scheme + "://" + u.Host,
		ID:      id,
		Key:     values.Get("k"),
		Session: values.Get("s"),
		Agent:   values.Get("a"),
		Step:    values.Get("e"),
	}, nil
}

// splitFragment also takes "%23" for "#", as some mail and chat programs rewrite it.
func splitFragment(text string) (address, fragment string) {
	address, fragment, _ = strings.Cut(text, "#")
	path, escaped, isEscaped := strings.Cut(address, "%23")
	if !isEscaped {
		return address, fragment
	}
	unescaped, err := url.PathUnescape(escaped)
	if err == nil && !strings.Contains(escaped, "=") { // "=" and "&" were escaped too
		return path, unescaped
	}
	return path, escaped
}

// String is the link's text, without the parts that are empty.
func (l Link) String() string {
	var parts []string
	fields := []struct{ name, value string }{{"k", l.Key}, {"s", l.Session}, {"a", l.Agent}, {"e", l.Step}}
	for _, field := range fields {
		if field.value != "" {
			parts = append(parts, field.name+"="+url.QueryEscape(field.value))
		}
	}
	address := l.Server + "/s/" + l.ID
	if len(parts) == 0 {
		return address
	}
	return address + "#" + strings.Join(parts, "&")
}

func isWebAddress(u *url.URL) bool {
	return (u.Scheme == "https" || u.Scheme == "http") && u.Hostname() != "" && u.User == nil
}
