package delegation

import "banyan/core/transcript"

// linkByName gives a log that states its parent and its name to that parent's call for an agent of that name.
// A name that was used again goes to the calls and the logs in turn.
func (l *linker) linkByName() {
	type naming struct {
		parent *node
		name   string
	}
	var queues map[naming][]*call
	for _, c := range l.claims {
		if c.Parent == "" || c.Name == "" {
			continue
		}
		n, parent := l.find(c.Session, c.Agent), l.find(c.Session, c.Parent)
		if n == nil || parent == nil || !n.free() {
			continue
		}
		if queues == nil {
			queues = map[naming][]*call{}
			for _, k := range l.callsByTime((*call).open) {
				for _, said := range k.claims {
					if key := (naming{k.holder.self(), said.Name}); said.Name != "" && !k.refused {
						queues[key] = append(queues[key], k)
						break
					}
				}
			}
		}
		key := naming{parent, c.Name}
		if queue := queues[key]; len(queue) > 0 && l.attach(n, queue[0], transcript.ByText) {
			queues[key] = queue[1:]
		}
	}
}
