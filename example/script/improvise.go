package script

import (
	"fmt"
	"math/rand/v2"
	"time"
)

// Improvise writes a turn of random steps, for property tests. It starts agents, which improvise too, for as long
// as agentsLeft allows. Some of its pauses are negative, as under a clock that was set back.
func (a *Agent) Improvise(r *rand.Rand, steps int, agentsLeft *int) {
	var started []*Agent
	for range steps {
		pause := time.Duration(r.IntN(90)-5) * time.Second
		file := fmt.Sprint("f", r.IntN(5))
		switch r.IntN(10) {
		case 0, 1:
			if *agentsLeft == 0 {
				continue
			}
			*agentsLeft--
			start := Start{Description: file, Brief: fmt.Sprint("Task ", *agentsLeft), Background: r.IntN(2) == 0}
			if r.IntN(4) == 0 {
				start.Name = fmt.Sprint("mate", *agentsLeft%2)
			}
			child := a.Spawn(start)
			child.Improvise(r, steps, agentsLeft)
			started = append(started, child)
		case 2:
			a.Await(started...)
			started = nil
		case 3:
			a.Retry(429, max(0, pause))
		case 4:
			a.Edit(file, "x", "y")
		case 5:
			a.Read(file, file)
		case 6:
			a.Think("Hm.")
		default:
			a.Bash("make "+file, "output", r.IntN(2), pause)
		}
	}
	switch r.IntN(6) {
	case 0:
		a.Fail(400, "No.")
	case 1:
		a.Interrupt()
	default:
		a.Reply("Done.")
	}
}
