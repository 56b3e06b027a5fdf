package claude

import (
	"cmp"
	"strings"

	"banyan/core/jsonl"
)

// noteWorktree reads which worktree a session has entered, and from where. The state is null once it has left.
func (r *reader) noteWorktree(state jsonl.Value) {
	origin := state.Get("originalCwd").String()
	if origin == "" {
		return
	}
	if r.worktrees == nil {
		r.worktrees = map[string]string{}
	}
	path := state.Get("worktreePath").String()
	r.worktrees[path] = cmp.Or(r.worktrees[path], origin)
}

// repositoryOf returns the checkout that a folder's worktree belongs to, or "" if nothing shows that it is in one.
// A folder's name alone, such as shop-worktrees/tax, shows nothing.
func (r *reader) repositoryOf(folder string) string {
	if root := aboveOwnWorktrees(folder); root != "" {
		return root
	}
	if len(r.worktrees) == 0 {
		return ""
	}
	// A hook can put a worktree anywhere. The last path that is tried is "", for a state that names none.
	path := folder
	for path != "" && r.worktrees[path] == "" {
		path = path[:max(strings.LastIndexAny(path, `/\`), 0)]
	}
	origin := r.worktrees[path]
	return cmp.Or(aboveOwnWorktrees(origin), origin)
}

// aboveOwnWorktrees returns /srv/shop for a folder in /srv/shop/.claude/worktrees/<name>, and otherwise "".
func aboveOwnWorktrees(folder string) string {
	at := strings.Index(strings.ReplaceAll(folder, `\`, "/"), "/.claude/worktrees/")
	return folder[:max(at, 0)]
}
