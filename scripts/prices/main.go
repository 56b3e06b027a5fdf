// Command prices writes the table of list prices, from genai-prices and the rows of own.tsv. `make prices` runs it.
package main

import (
	_ "embed"
	"encoding/json"
	"flag"
	"log"
	"os"
)

//go:embed own.tsv
var ownTable string

func main() {
	log.SetFlags(0)
	var from source
	flag.StringVar(&from.version, "version", "", "the version of genai-prices")
	flag.StringVar(&from.date, "date", "", "the day on which it was published, as 2026-10-15")
	flag.Parse()
	if flag.NArg() != 2 || from.version == "" || from.date == "" {
		log.Fatal("usage: prices -version VERSION -date DATE DATA.json TABLE.tsv")
	}
	if err := generate(from, flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal("prices: ", err)
	}
}

func generate(from source, dataPath, tablePath string) error {
	data, err := os.ReadFile(dataPath)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, &from.providers); err != nil {
		return err
	}
	table, err := buildTable(ownTable, from)
	if err != nil {
		return err
	}
	return os.WriteFile(tablePath, []byte(table), 0o644)
}
