package library

import (
	"strings"

	"banyan/core/transcript"
)

// joinWorktrees gives a repository to each session whose file says that it ran in a worktree, but not of which
// checkout. Codex records only the remote, so it takes another session with that remote to tell.
func joinWorktrees(sessions []*transcript.Session) {
	folders := map[transcript.Key][]string{}
	for _, s := range sessions {
		if s.Remote.Address != 0 && !s.Remote.InWorktree {
			folders[s.Remote.Address] = append(folders[s.Remote.Address], s.Repository)
		}
	}
	checkouts := map[transcript.Key]string{}
	for remote, all := range folders {
		checkouts[remote] = outermost(all)
	}
	for i, s := range sessions {
		if checkout := checkouts[s.Remote.Address]; checkout != "" && s.Remote.InWorktree {
			joined := *s // a Session never changes
			joined.Repository = checkout
			sessions[i] = &joined
		}
	}
}

// outermost returns the folder that holds all the others. For two clones it is "", as either may be the one.
func outermost(folders []string) string {
	shortest := folders[0]
	for _, folder := range folders {
		if len(folder) < len(shortest) {
			shortest = folder
		}
	}
	for _, folder := range folders {
		inside := strings.HasPrefix(folder, shortest+"/") || strings.HasPrefix(folder, shortest+`\`)
		if folder != shortest && !inside {
			return ""
		}
	}
	return shortest
}
