package library

import (
	"maps"
	"slices"

	"banyan/core/transcript"
)

// titleLists holds the files that only name sessions, as Codex's index does for a whole history. Such a file stays
// out of their families: otherwise they would all be one, and any new line would relink every session.
type titleLists map[*file]titleList

// titleList is the last title that a file gives each session.
type titleList map[string]transcript.Title

func isTitleList(f *file) bool { return len(f.File.Threads) == 0 && len(f.File.Claims) == 0 }

// update takes in a file that has changed, and returns the sessions that it now names otherwise.
func (lists titleLists) update(f *file) []string {
	before := lists[f]
	now := titleList{}
	if isTitleList(f) && !f.replaced {
		for _, title := range f.File.Titles {
			if title.Session != "" && (title.Chosen || !now[title.Session].Chosen) {
				now[title.Session] = title
			}
		}
	}
	delete(lists, f)
	if len(now) > 0 {
		lists[f] = now
	}
	renamed := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(now))
	return slices.DeleteFunc(renamed, func(session string) bool { return before[session] == now[session] })
}

// bySession returns, for each session, its title from each list as a file that holds nothing else.
func (lists titleLists) bySession() map[string][]*transcript.File {
	files := map[string][]*transcript.File{}
	for f, list := range lists {
		for session, title := range list {
			files[session] = append(files[session], &transcript.File{Path: f.Path, Titles: []transcript.Title{title}})
		}
	}
	return files
}
