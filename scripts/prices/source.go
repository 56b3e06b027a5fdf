package main

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// source is one version of genai-prices. The types below follow its index.d.ts.
type source struct {
	version, date string
	providers     []provider
}

type provider struct {
	ID     string
	Models []model
}

type model struct {
	ID       string
	Match    match
	Comments string `json:"price_comments"`
	Prices   periods
	Variants []variant `json:"price_variants"`
}

type match struct {
	Equals     string
	StartsWith string `json:"starts_with"`
	Or         []match
}

// period holds the prices from a day on, or for some hours of each day.
type period struct {
	Constraint struct {
		StartDate string `json:"start_date"`
		StartTime string `json:"start_time"`
		EndTime   string `json:"end_time"`
	}
	Prices map[string]price
}

// variant holds the prices of a service tier. Its start date is the day on which they were checked.
type variant struct {
	period
	When struct {
		ServiceTier string `json:"service_tier"`
	}
}

type periods []period

// UnmarshalJSON reads a list of periods, or the bare prices of a model that has only ever had those.
func (p *periods) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]period)(p))
	}
	*p = make(periods, 1)
	return json.Unmarshal(data, &(*p)[0].Prices)
}

type price struct {
	Base  float64
	Tiers []struct{ Start, Price float64 }
}

// UnmarshalJSON reads a price with tiers, or a bare number.
func (p *price) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		type tiered price
		return json.Unmarshal(data, (*tiered)(p))
	}
	return json.Unmarshal(data, &p.Base)
}

// makers are the providers that sell their own models in dollars, with how those models' names begin.
// Google also resells Claude. zhipuai is left out: its prices are converted from yuan, for the cheapest tier only.
var makers = map[string]*regexp.Regexp{
	"anthropic":  regexp.MustCompile(`^claude-`),
	"openai":     regexp.MustCompile(`^(gpt-|o\d|codex-)`),
	"google":     regexp.MustCompile(`^gemini-`),
	"deepseek":   regexp.MustCompile(`^deepseek-`),
	"moonshotai": regexp.MustCompile(`^kimi-`),
	"zai":        regexp.MustCompile(`^glm-`),
	"minimax":    regexp.MustCompile(`^minimax-`),
	"x-ai":       regexp.MustCompile(`^grok-`),
	"mistral":    regexp.MustCompile(`^(codestral|devstral|mistral-(small|medium|large))`),
}

var (
	notForCoding = regexp.MustCompile(
		`audio|computer-use|embed|image|live|omni|realtime|search|transcribe|tts|vision|voice|\.ft-|:`)
	beforeAgents = regexp.MustCompile(
		`^(claude-(2|v1)|gpt-3|gpt-4($|-)|gemini-(1\.|flash-1\.|pro$|pro-1\.)|grok-2)`)
	// cutDate ends a prefix such as claude-sonnet-4-2025, which is no model's name.
	cutDate = regexp.MustCompile(`-20\d\d$`)
)

// wanted reports whether a coding agent may use the model, and the price is its maker's own.
func wanted(providerID string, m model) bool {
	id := strings.ToLower(m.ID)
	family, isMaker := makers[providerID]
	if !isMaker || !family.MatchString(id) || notForCoding.MatchString(id) || beforeAgents.MatchString(id) {
		return false
	}
	if strings.Contains(m.Comments, "Imported from OpenRouter") {
		return false
	}
	return !slices.ContainsFunc(m.Prices, func(p period) bool {
		return p.Prices["input_mtok"].Base == 0 || p.Prices["output_mtok"].Base == 0
	})
}

// names returns the whole names that a rule spells out. A prefix counts as one name, and patterns as none:
// the prefix claude-opus-4-1 would also give its price to a future claude-opus-4-10.
func (m match) names() []string {
	var names []string
	if m.Equals != "" {
		names = append(names, m.Equals)
	}
	if m.StartsWith != "" && !cutDate.MatchString(m.StartsWith) {
		names = append(names, strings.TrimRight(m.StartsWith, "-@"))
	}
	for _, alternative := range m.Or {
		names = append(names, alternative.names()...)
	}
	return slices.DeleteFunc(names, notForCoding.MatchString)
}
