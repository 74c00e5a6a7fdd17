package pgtest

import (
	"testing"
	"testing/fstest"
)

func TestChangedMigrationsGetANewCluster(t *testing.T) {
	key := func(name, content string) string {
		key, err := clusterKey(fstest.MapFS{name: {Data: []byte(content)}})
		if err != nil {
			t.Fatal(err)
		}
		return key
	}
	original := key("001.sql", "a")
	if key("001.sql", "a") != original {
		t.Error("the same migrations have two keys")
	}
	if key("001.sql", "b") == original || key("002.sql", "a") == original {
		t.Error("different migrations have the same key")
	}
}

// BenchmarkDatabase measures what each test pays to create and drop its database.
func BenchmarkDatabase(b *testing.B) {
	URL(b) // This starts Postgres.
	b.Run("create and drop", func(b *testing.B) {
		for range b.N {
			URL(b)
		}
	})
}
