package shell_test

import (
	"strings"
	"testing"

	"banyan/core/shell"
)

// describe writes each command as its Args between commas, with a sign for each other fact.
func describe(commands []*shell.Command) string {
	var lines []string
	for _, c := range commands {
		var words []string
		for _, word := range c.Args {
			words = append(words, word.Value)
		}
		line := strings.Join(words, ",")
		for _, redirect := range c.Redirects {
			line += " " + [...]string{"<", ">", "<<"}[redirect.Direction] + redirect.Word.Value
		}
		if c.To != nil && c.To.From == c {
			line += " |" + c.To.Program()
		}
		if c.Captured {
			line = "$(" + line + ")"
		}
		if c.RunsScript {
			line = c.Program() + ":"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

var valid = map[string]string{
	`echo 'a b' "c\"d" e\ f $HOME`:                       `echo,a b,c"d,e f,$HOME`,
	"a && b | c || d; e &":                               "a; b |c; c; d; e",
	"A=1 sudo -u app env B=2 timeout -s KILL 5 /bin/x y": "/bin/x,y",
	"time nohup nice -n 5 xargs -n 1 rm -f":              "rm,-f",
	"env A=1":                                            "env,A=1",
	"command -v go":                                      "command,-v,go",
	"export A='b c' D":                                   "export,A=b c,D",
	"A=$(cat x) b <(c)":                                  "b,<(c); $(cat,x); $(c)",
	"sort < a >> b 2> c 2>&1":                            "sort <a >b",
	"{ a; b; } < in > c":                                 "a <in >c; b >c",
	"cat <<'EOF' | tee x\nA=$b\nEOF\nls":                 "cat <<A=$b\n |tee; tee,x; ls",
	"cat <<EOF\nA=$b c\nEOF":                             "cat <<A=$b c\n",
	"tr a b <<< 'c d'":                                   "tr,a,b <<c d",
	"if a; then for x in y; do b; done; fi":              "a; b",
	`bash -lc 'cd x && sh -c "rm -r y"'`:                 "bash:; cd,x; sh:; rm,-r,y",
	"ssh -p 22 host env":                                 "env",
	"ssh host 'cat a | wc'":                              "ssh:; cat,a |wc; wc",
	"ssh host <<EOF\nls\nEOF":                            "ssh:; ls",
	"docker compose -f x.yml exec -e A=b db printenv":    "printenv",
	"kubectl -n shop exec web -c app -- cat /x":          "cat,/x",
	"docker run --rm image":                              "docker,run,--rm,image",
}

var invalid = map[string]string{
	"echo 'a b' it's | wc > out":          "echo,a b,it's |wc; wc >out",
	"sudo mysql -p\"a b\" \\\n shop; fi)": "mysql,-pa b,shop; fi",
	`Get-Content C:\app\.env | % { $_ })`: `Get-Content,C:\app\.env |%; %,{,$_,}`,
}

func TestParse(t *testing.T) {
	for wantExact, cases := range map[bool]map[string]string{true: valid, false: invalid} {
		for line, want := range cases {
			commands, exact := shell.Parse(line)
			if got := describe(commands); got != want || exact != wantExact {
				t.Errorf("%s\n got %q, exact %t\nwant %q", line, got, exact, want)
			}
		}
	}
}

func TestASpanLeadsThroughQuotesAndScripts(t *testing.T) {
	line := `ssh host "sh -c 'mysql -p\"a b\"c shop'"`
	commands, _ := shell.Parse(line)
	word := commands[2].Args[1]
	start, end := word.Span(len("-p"), len(word.Value))
	if word.Value != "-pa bc" || line[start:end] != `a b\"c` {
		t.Errorf("%q stands at %q", word.Value, line[start:end])
	}
}

func TestDeepAndLongCommandsAreStillRead(t *testing.T) {
	for _, unit := range []string{
		"(", "$(", "{ ", "if ", "${a:-", "$((", "a && ", "a | ", "sudo ", "eval ", `"$(`, "[[ ! ", "time ", "a() ",
	} {
		commands, _ := shell.Parse(strings.Repeat(unit, 20_000) + "x\nlast")
		if got := commands[len(commands)-1].Program(); got != "last" {
			t.Errorf("after many of %q, the last program is %q", unit, got)
		}
	}
	commands, _ := shell.Parse("echo $((1" + strings.Repeat("+1", 50_000) + "))")
	if got := commands[0].Program(); got != "echo" {
		t.Errorf("the program before a long sum is %q", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, cases := range []map[string]string{valid, invalid} {
		for line := range cases {
			f.Add(line)
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		commands, _ := shell.Parse(line)
		for _, command := range commands {
			for _, word := range command.Words {
				for i := range len(word.Value) {
					if start, end := word.Span(i, i+1); line[start:end] != word.Value[i:i+1] {
						t.Fatalf("byte %d of %q is not at %d", i, word.Value, start)
					}
				}
			}
		}
	})
}
