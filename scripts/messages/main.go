// Command messages prints what the page must know of the Go code: the JSON Schema of its messages, and a few
// constants. `make messages` turns that into TypeScript.
package main

import (
	"encoding/json"
	"log"
	"os"
	"slices"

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
		"CLIENT_FOLDERS":   clientFolders(),
		"CLIENT_VARIABLES": clientVariables(),
		"EXCERPT_PAGE":     render.Excerpt,
		"START_STEP":       rows.Start,
		"UNKNOWN_MODEL":    transcript.UnknownModel,
	}
	if err := json.NewEncoder(os.Stdout).Encode(map[string]any{"schema": queries, "constants": constants}); err != nil {
		log.Fatal(err)
	}
}

// clientFolders gives the path, below the home folder, that holds all that is read of each client.
func clientFolders() map[string][]string {
	folders := map[string][]string{}
	for _, format := range formats.All {
		home := format.Home
		if home.Client == "" {
			continue
		}
		folders[home.Client] = []string{home.Name}
		if len(home.Folders)+len(home.Files) == 1 {
			folders[home.Client] = slices.Concat([]string{home.Name}, home.Folders)
		}
	}
	return folders
}

// movedHome says that where Variable is set, it names the folder that stands for Name in the user's home.
type movedHome struct {
	Variable string `json:"variable"`
	Name     string `json:"name"`
}

// clientVariables gives the environment variables that move the clients' folders.
func clientVariables() []movedHome {
	var homes []movedHome
	for _, format := range formats.All {
		home := format.Home
		if home.Client != "" && home.Variable != "" {
			homes = append(homes, movedHome{home.Variable, home.Name})
		}
	}
	return homes
}
