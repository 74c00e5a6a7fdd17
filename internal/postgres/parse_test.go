package postgres

import (
	"strings"
	"testing"
)

// An unescaped character must not move part of the password to where errors print it.
func TestPasswordDoesNotSpill(t *testing.T) {
	for _, password := range []string{"a@hunter2", "1/hunter2", "1?hunter2=", "1#hunter2", "a@hunter2/b", "a@hunter2?b=c"} {
		config, err := parse("postgres://u:" + password + "@127.0.0.1/db")
		if err != nil {
			if strings.Contains(err.Error(), "hunter2") {
				t.Errorf("%s: %v", password, err)
			}
		} else if conn := config.ConnConfig; conn.Password != password {
			t.Errorf("%s was read as password %q, host %q and database %q", password, conn.Password, conn.Host, conn.Database)
		}
	}
}
