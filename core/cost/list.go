package cost

import (
	_ "embed"
	"strings"
	"sync"

	"banyan/core/cost/modelname"
)

// listTable is written by `make prices`.
//
//go:embed prices.tsv
var listTable string

// listRows holds the list prices by modelname.Key. They are read when the first response is priced.
var listRows = sync.OnceValue(func() map[string][]row {
	rows, err := readRows(listTable)
	if err != nil {
		panic(err)
	}
	byKey := map[string][]row{}
	for _, r := range rows {
		key := modelname.Key(r.model)
		byKey[key] = append(byKey[key], r)
	}
	return byKey
})

// ListDate is the day of the newest source of the list prices, such as 2026-11-26.
func ListDate() string {
	firstLine, _, _ := strings.Cut(listTable, "\n")
	return strings.TrimSpace(strings.TrimPrefix(firstLine, "# List prices as of"))
}
