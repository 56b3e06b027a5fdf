package claude_test

import (
	"fmt"
	"testing"

	"banyan/core/export"
	"banyan/core/library/librarytest"
)

func promptIn(folder string) *log {
	return mainLog("s").add(`"type":"user","cwd":%q,"message":{"content":"Go."}`, folder)
}

func entered(origin, worktree string) string {
	return fmt.Sprintf(`{"type":"worktree-state","sessionId":"s","worktreeSession":{"originalCwd":%q,"worktreePath":%q}}`,
		origin, worktree) + "\n"
}

func TestAWorktreeBelongsToItsRepositoryOnlyOnEvidence(t *testing.T) {
	const left = `{"type":"worktree-state","sessionId":"s","worktreeSession":null}` + "\n"
	for _, c := range []struct{ states, folder, want string }{
		{"", "/srv/shop", "/srv/shop"},
		{"", "/srv/shop/.claude/worktrees/tax", "/srv/shop"},
		{"", "/srv/shop/.claude/worktrees/tax/web/.claude/worktrees/inner", "/srv/shop"},
		{"", `C:\shop\.claude\worktrees\tax`, `C:\shop`},
		{"", "/srv/shop-worktrees/tax", "/srv/shop-worktrees/tax"},
		{"", "/srv/shop/worktrees/tax", "/srv/shop/worktrees/tax"},
		{entered("/srv/shop", "/wt/tax") + left, "/wt/tax/web", "/srv/shop"},
		{entered("/srv/shop", "/wt/tax"), "/wt/taxi", "/wt/taxi"},
		{entered("/srv/shop/web", "/wt/tax"), "/srv/shop", "/srv/shop"},
	} {
		all := files{"s.jsonl": c.states + promptIn(c.folder).String()}
		shared := files{"bundle.jsonl": bundleOf(t, all, "s", export.Options{})}
		for _, input := range []files{all, shared} {
			if s := librarytest.Load(t, input).Sessions()[0]; s.Project != c.folder || s.Repository != c.want {
				t.Errorf("%v: project %q, repository %q, want %q", input, s.Project, s.Repository, c.want)
			}
		}
	}
}

func TestABundleWithoutARepositoryIsGroupedByItsProject(t *testing.T) {
	bundle := `{"banyan_bundle":1,"session":"s","project":"/srv/shop"}` + "\n" + `{"type":"prompt","text":"Go."}`
	same(t, librarytest.Load(t, files{"bundle.jsonl": bundle}).Sessions()[0].Repository, "/srv/shop")
}
