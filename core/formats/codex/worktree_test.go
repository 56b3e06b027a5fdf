package codex_test

import (
	"fmt"
	"testing"

	"banyan/core/library/librarytest"
)

func TestAWorktreeJoinsTheOneCheckoutOfItsRemote(t *testing.T) {
	const worktree = "/home/dev/.codex/worktrees/44be/shop"
	for name, c := range map[string]struct {
		others [][2]string // folder and remote
		want   string
	}{
		"its checkout":         {[][2]string{{"/srv/shop", "shop.git"}, {"/srv/shop/web", "shop.git"}}, "/srv/shop"},
		"another of that name": {[][2]string{{"/srv/shop", "other.git"}}, worktree},
		"two clones":           {[][2]string{{"/srv/shop", "shop.git"}, {"/srv/shop2", "shop.git"}}, worktree},
		"nothing else":         {nil, worktree},
	} {
		files := map[string]string{}
		for i, place := range append([][2]string{{worktree, "shop.git"}}, c.others...) {
			files[fmt.Sprint(i, ".jsonl")] = fmt.Sprintf(
				`{"timestamp":"2026-06-01T10:00:00Z","type":"session_meta",`+
					`"payload":{"id":"s%d","cwd":%q,"git":{"repository_url":%q}}}`+"\n"+
					`{"timestamp":"2026-06-01T10:00:01Z","type":"response_item","payload":{"type":"message","role":"user",`+
					`"content":[{"type":"input_text","text":"Task %[1]d"}]}}`+"\n", i, place[0], place[1])
		}
		s, err := librarytest.Load(t, files).Session("s0")
		if err != nil {
			t.Fatal(err)
		}
		if s.Repository != c.want || s.Project != worktree {
			t.Errorf("%s: the repository of %s is %s", name, s.Project, s.Repository)
		}
	}
}
