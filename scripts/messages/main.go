// Command messages prints what the page must know of the Go code: the JSON Schema of its messages, and a few
// constants. `make messages` turns that into TypeScript.
package main

import (
	"encoding/json"
	"log"
	"os"

	"banyan/core/formats"
	"banyan/core/query/schema"
	"banyan/core/render"
	"banyan/core/rows"
	"banyan/core/transcript"
)

func main() {
	queries, err := schema.Queries()
	if err != nil {
		log.Fatal(err)
	}
	constants := map[string]any{
		"CLIENT_FOLDERS": clientFolders(),
		"EXCERPT_PAGE":   render.Excerpt,
		"START_STEP":     rows.Start,
		"UNKNOWN_MODEL":  transcript.UnknownModel,
	}
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"schema": queries, "constants": constants}); err != nil {
		log.Fatal(err)
	}
}

// clientFolders gives the path, below the home folder, at which each client keeps its sessions.
func clientFolders() map[string][]string {
	folders := map[string][]string{}
	for _, format := range formats.All {
		if home := format.Home; home.Client != "" {
			folders[home.Client] = []string{home.Name, home.Folders[0]}
		}
	}
	return folders
}
