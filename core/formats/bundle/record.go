package bundle

import (
	"time"

	"banyan/core/transcript"
)

type headerRecord struct {
	Version      int         `json:"banyan_bundle"`
	Session      string      `json:"session"`
	Title        string      `json:"title,omitempty"`
	Project      string      `json:"project,omitempty"`
	Repository   string      `json:"repository,omitempty"`
	Format       string      `json:"format,omitempty"`
	Steps        int         `json:"steps"`
	CustomPrices bool        `json:"custom_prices,omitempty"`
	Bill         *billRecord `json:"bill,omitempty"`
}

type billRecord struct {
	CostUSD    float64     `json:"cost_usd"`
	Usage      usageRecord `json:"usage"`
	WithOrigin bool        `json:"with_origin,omitempty"`
}

type agentRecord struct {
	Type         string               `json:"type"`
	ID           string               `json:"id"`
	Parent       string               `json:"parent,omitempty"`
	CallID       string               `json:"call_id,omitempty"`
	Kind         transcript.AgentKind `json:"kind,omitempty"`
	AgentType    string               `json:"agent_type,omitempty"`
	TypeInferred bool                 `json:"type_inferred,omitempty"`
	Name         string               `json:"name,omitempty"`
	Description  string               `json:"description,omitempty"`
	Group        string               `json:"group,omitempty"`
	Phase        string               `json:"phase,omitempty"`
	Model        string               `json:"model,omitempty"`
	Status       transcript.Status    `json:"status,omitempty"`
	LinkedBy     transcript.LinkedBy  `json:"linked_by,omitempty"`
	Start        string               `json:"start,omitempty"`
	End          string               `json:"end,omitempty"`
	Background   bool                 `json:"background,omitempty"`
	NoLog        bool                 `json:"no_log,omitempty"`
	Unlogged     bool                 `json:"unlogged,omitempty"`
	LowerBound   bool                 `json:"lower_bound,omitempty"`
}

type stepRecord struct {
	Type     string   `json:"type"`
	Agent    string   `json:"agent,omitempty"`
	ID       string   `json:"id"`
	Time     string   `json:"time,omitempty"`
	Name     string   `json:"name,omitempty"`
	Tool     string   `json:"tool,omitempty"`
	Response string   `json:"response,omitempty"`
	Size     int32    `json:"size"`
	Digest   string   `json:"digest,omitempty"`
	Flags    []string `json:"flags,omitempty"`
	Peer     string   `json:"peer,omitempty"`
	Paths    []string `json:"paths,omitempty"`
	Wait     int64    `json:"wait_ms,omitempty"`
	Ran      int64    `json:"ran_ms,omitempty"`
	Limit    int64    `json:"limit_ms,omitempty"`
	Alters   string   `json:"alters,omitempty"`
	Resumes  string   `json:"resumes,omitempty"`
	Circular string   `json:"circular,omitempty"`
	transcript.Body
}

type responseRecord struct {
	Type       string         `json:"type"`
	Agent      string         `json:"agent,omitempty"`
	ID         string         `json:"id"`
	Time       string         `json:"time,omitempty"`
	Model      string         `json:"model,omitempty"`
	Usage      usageRecord    `json:"usage"`
	LowerBound bool           `json:"lower_bound,omitempty"`
	Fast       bool           `json:"fast,omitempty"`
	USOnly     bool           `json:"us_only,omitempty"`
	Extra      []chargeRecord `json:"extra,omitempty"`
	Cost       *costRecord    `json:"cost,omitempty"`
	Rates      *costRecord    `json:"rates,omitempty"`
	HourRate   float64        `json:"rate_cache_write_1h,omitempty"`
}

type chargeRecord struct {
	Model string      `json:"model"`
	Usage usageRecord `json:"usage"`
}

type usageRecord struct {
	Input          int64 `json:"input,omitempty"`
	Output         int64 `json:"output,omitempty"`
	CacheRead      int64 `json:"cache_read,omitempty"`
	CacheWrite     int64 `json:"cache_write,omitempty"`
	CacheWriteLong int64 `json:"cache_write_1h,omitempty"`
	WebSearches    int64 `json:"web_searches,omitempty"`
}

type costRecord struct {
	Input      float64 `json:"input,omitempty"`
	Output     float64 `json:"output,omitempty"`
	CacheRead  float64 `json:"cache_read,omitempty"`
	CacheWrite float64 `json:"cache_write,omitempty"`
	WebSearch  float64 `json:"web_search,omitempty"`
}

type outcomeRecord struct {
	Type   string            `json:"type"`
	Agent  string            `json:"agent"`
	Status transcript.Status `json:"status"`
	Time   string            `json:"time,omitempty"`
	Told   string            `json:"told,omitempty"`
	Step   string            `json:"step,omitempty"`
}

func stamp(t transcript.Time) string {
	if t == 0 {
		return ""
	}
	return time.UnixMilli(t).UTC().Format(time.RFC3339Nano)
}
