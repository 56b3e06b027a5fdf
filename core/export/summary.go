package export

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"banyan/core/redact"
	"banyan/core/render"
	"banyan/core/text"
	"banyan/core/transcript"
)

// Summary tells the sender, in a few lines for a terminal, what was included, replaced and left out.
func (s *Selection) Summary() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Included %s and %s.", text.Count(s.Agents(), "agent"), text.Count(s.Steps(), "step"))
	if s.Session.Root.Total.CustomPrices {
		out.WriteString(" The recipient sees costs at your custom prices.")
	}

	o := s.options
	var left []string
	for _, extra := range []struct {
		Reason
		included bool
	}{
		{Images, o.Images}, {Thinking, o.Thinking}, {System, o.System}, {Context, o.Context},
		{Inherited, o.Inherited}, {Abandoned, o.Abandoned}, {Raw, o.Raw},
	} {
		if n := s.Extras[extra.Reason]; n > 0 && !extra.included {
			left = append(left, fmt.Sprintf("--%s (%d)", extra.Reason, n))
		}
	}
	if left != nil {
		fmt.Fprintf(&out, "\nLeft out, unless you ask: %s.", strings.Join(left, ", "))
	}

	var replaced []string
	for _, kind := range []struct {
		redact.Kind
		noun string
	}{{redact.Secret, "secret"}, {redact.Email, "e-mail"}, {redact.User, "login name"}, {redact.Term, "term"}} {
		if n := s.redactor.Count(kind.Kind); n > 0 {
			replaced = append(replaced, text.Count(n, kind.noun))
		}
	}
	if replaced == nil {
		replaced = []string{"nothing"}
	}
	fmt.Fprintf(&out, "\nReplaced %s. ", strings.Join(replaced, ", "))
	if o.NoRedact {
		return out.String() + "Secrets, e-mail addresses and login names were not looked for.\n"
	}
	if caution := s.Caution(); caution != "" {
		out.WriteString(caution + " ")
	}
	return out.String() + "Patterns cannot find every secret: check with --preview before you send it.\n"
}

// WritePreview lists for a terminal each replacement, and then each step in a line. Review must have run.
func (s *Selection) WritePreview(to io.Writer) error {
	out := bufio.NewWriter(to)
	for _, r := range s.Replacements() {
		fmt.Fprintf(
			out, "%-13s %6d×  %-24s %s\n", r.Placeholder, r.Count, text.Line(r.Reason, 24), text.Line(r.Original, 100),
		)
	}
	for _, a := range s.Session.Agents {
		fmt.Fprintf(out, "\n%s\n", s.Describe(a))
		for i := range a.Steps {
			ref := transcript.StepRef{Agent: a, Index: i}
			body, err := s.Body(ref)
			if err != nil {
				return err
			}
			summary := text.Line(render.Summary(ref.Step(), &body), 100)
			if reason := s.Reason(ref); reason != "" {
				summary = "(left out: " + string(reason) + ")"
			}
			fmt.Fprintf(out, "  %s  %-12s %s\n", ref.Step().ID, text.Line(render.Label(ref.Step()), 40), summary)
		}
	}
	return out.Flush()
}
