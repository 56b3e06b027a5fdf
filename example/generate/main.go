// Command generate writes large invented histories, for benchmarks and for trying the limits.
package main

import (
	"bufio"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"banyan/example/script"
)

const usage = `usage: generate SHAPE DIR [SCALE]

  session  one session of 500 MB
  history  3 GB in 30,000 files
  file     one file of 3 GB, mostly progress lines
  agents   one session of 5,000 agents
  chain    agents 1,000 deep
  events   one session of a million events

SCALE multiplies the size.`

var shapes = map[string]func(g *generator){
	"session": func(g *generator) { g.save(g.team("session", g.scaled(200), 214)) },
	"history": func(g *generator) {
		for i := range g.scaled(1200) {
			g.save(g.team("history "+strconv.Itoa(i), 12, 18))
		}
	},
	"agents": func(g *generator) { g.save(g.team("agents", g.scaled(5000), 3)) },
	"file":   (*generator).file,
	"chain":  (*generator).chain,
	"events": (*generator).events,
}

type generator struct {
	*rand.Rand
	dir      string
	scale    float64
	sessions int
}

func main() {
	log.SetFlags(0)
	args := append(os.Args[1:], "1")
	if len(args) < 3 || shapes[args[0]] == nil {
		log.Fatal(usage)
	}
	scale, err := strconv.ParseFloat(args[2], 64)
	must(err)
	shapes[args[0]](&generator{Rand: rand.New(rand.NewPCG(1, 2)), dir: args[1], scale: scale})
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func (g *generator) scaled(n int) int { return max(int(float64(n)*g.scale), 1) }

func (g *generator) session(seed string) *script.Session {
	s := script.New(seed)
	g.sessions++
	s.Main.Wait(time.Duration(g.sessions) * time.Hour)
	s.Main.Prompt("Invented work: " + seed)
	return s
}

func (g *generator) save(s *script.Session) {
	for name, content := range s.Files() {
		path := filepath.Join(g.dir, name)
		must(os.MkdirAll(filepath.Dir(path), 0o755))
		must(os.WriteFile(path, []byte(content), 0o644))
	}
}

var words = strings.Fields("cart tax stock order price total item refund search invoice customer discount größe 注文")

// code is about size bytes that have the line lengths and quotes of source code.
func (g *generator) code(size int) string {
	var out strings.Builder
	word := func() string { return words[g.IntN(len(words))] }
	for out.Len() < size {
		if g.IntN(4) == 0 {
			fmt.Fprintf(&out, "  log(\"%s of %s\", %d);\n", word(), word(), g.IntN(1000))
		} else {
			fmt.Fprintf(&out, "    const %s = await %s.find(%s, %s + %d);\n", word(), word(), word(), word(), g.IntN(1000))
		}
	}
	return out.String()
}

// work is one call and its result, of about the mean size that real ones have.
func (g *generator) work(a *script.Agent, step int) {
	file := fmt.Sprintf("src/%s%d.js", words[g.IntN(len(words))], g.IntN(50))
	switch g.IntN(4) {
	case 0:
		a.Say("I will check `" + file + "` next.")
		a.Bash("npm test -- "+file, g.code(g.IntN(8000)), g.IntN(20)/19, time.Duration(g.IntN(9000))*time.Millisecond)
	case 1:
		a.Tool(
			"Edit", script.Object{"file_path": file, "old_string": g.code(300), "new_string": g.code(400)}, "Edited.",
			script.Quick,
		)
	default:
		a.Read(file, g.code(g.IntN(16000)))
	}
	if step%100 == 99 {
		a.Compact(g.code(2000))
	}
}

// team is a session whose agents work five at a time.
func (g *generator) team(seed string, agents, steps int) *script.Session {
	s := g.session(seed)
	for first := 0; first < agents; first += 5 {
		var batch []*script.Agent
		for i := first; i < min(first+5, agents); i++ {
			batch = append(batch, s.Main.Delegate(fmt.Sprint("Review part ", i), fmt.Sprint("Review part ", i, " of the shop.")))
		}
		for _, a := range batch {
			for step := range steps {
				g.work(a, step)
			}
			a.Reply("## Review\n\n- **One** thing to fix.")
		}
		s.Main.Await(batch...)
	}
	s.Main.Reply("Done.")
	return s
}

func (g *generator) chain() {
	s := g.session("chain")
	line := []*script.Agent{s.Main}
	for depth := range g.scaled(1000) {
		g.work(line[depth], 0)
		line = append(line, line[depth].Delegate(fmt.Sprint("Level ", depth+1), fmt.Sprint("Go on to level ", depth+2)))
	}
	for depth := len(line) - 1; depth > 0; depth-- {
		line[depth].Reply("Done.")
		line[depth-1].Await(line[depth])
	}
	s.Main.Reply("Done.")
	g.save(s)
}

func (g *generator) events() {
	s := g.session("events")
	for i := range 10 {
		a := s.Main.Delegate(fmt.Sprint("Part ", i), fmt.Sprint("Check part ", i))
		for step := range g.scaled(50_000) {
			a.Bash(fmt.Sprint("check ", step), "ok", 0, time.Second)
			if step%2000 == 1999 {
				a.Compact("So far.")
			}
		}
		a.Reply("Done.")
		s.Main.Await(a)
	}
	s.Main.Reply("Done.")
	g.save(s)
}

// file has progress lines that each repeat an agent's whole history, as some 2.1 versions wrote them.
func (g *generator) file() {
	s := g.team("file", 5, 20)
	g.save(s)
	out, err := os.OpenFile(filepath.Join(g.dir, s.Main.Path()), os.O_APPEND|os.O_WRONLY, 0)
	must(err)
	history := strings.Repeat(
		fmt.Sprintf(`{"type":"user","uuid":"u","message":{"role":"user","content":[{"type":"text","text":%q}]}},`,
			g.code(2000)),
		450,
	)
	w := bufio.NewWriter(out)
	for i := range g.scaled(3000) {
		fmt.Fprintf(
			w,
			`{"type":"progress","sessionId":%q,"uuid":"p%d","data":{"type":"agent_progress","normalizedMessages":[%s{}]}}`+"\n",
			s.ID, i, history,
		)
	}
	must(w.Flush())
	must(out.Close())
}
