package localpg

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"runtime"
	"strconv"
	"syscall"
)

// account is the user that Postgres runs as. Postgres refuses to be root, so
// root names another; for everyone else the zero account means themselves.
type account struct{ credential *syscall.Credential }

// accountFor chooses the user that owns the cluster, if the cluster exists.
func accountFor(cluster string) (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	if uid, gid := ownerOf(cluster); uid != 0 {
		return account{credential: &syscall.Credential{Uid: uid, Gid: gid}}, nil
	}
	for _, name := range []string{"cardroom", "postgres", "_postgres", "nobody"} {
		u, err := user.Lookup(name)
		if err != nil {
			continue
		}
		uid, _ := strconv.ParseUint(u.Uid, 10, 32)
		gid, _ := strconv.ParseUint(u.Gid, 10, 32)
		if uid != 0 && gid != 0 {
			return account{credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, nil
		}
	}
	return account{}, errors.New("there is no user named cardroom, postgres or nobody to run Postgres as, " +
		"and it refuses to be root; add one, or run cardroom as an ordinary user")
}

// ownerOf returns 0, 0 for a path that does not exist.
func ownerOf(path string) (uid, gid uint32) {
	if info, err := os.Stat(path); err == nil {
		if stat, ok := info.Sys().(*syscall.Stat_t); ok {
			return stat.Uid, stat.Gid
		}
	}
	return 0, 0
}

// takeOwnership gives dir to the account alone. A cluster that was restored by
// copying often belongs to root, or is readable to all, and Postgres refuses both.
func (a account) takeOwnership(dir string) error {
	if err := os.Chmod(dir, 0o700); err != nil {
		return err
	}
	if uid, _ := ownerOf(dir); a.credential == nil || uid == a.credential.Uid {
		return nil
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	give := func(name string) error { return root.Lchown(name, int(a.credential.Uid), int(a.credential.Gid)) }
	// The folder itself goes last, because its owner is what shows that the work is done.
	err = fs.WalkDir(root.FS(), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		return give(name)
	})
	if err == nil {
		err = give(".")
	}
	if err != nil {
		return fmt.Errorf("give %s to user %d, which Postgres runs as: %w", dir, a.credential.Uid, err)
	}
	return nil
}

// clusterPath is the path by which Postgres reaches its cluster. When root starts it
// as another user, a folder above the cluster, such as /root, may be closed to
// that user. On Linux an inherited descriptor leads straight there, so no
// permission has to be loosened.
func (a account) clusterPath(cluster string) string {
	if a.credential != nil && runtime.GOOS == "linux" {
		return "/proc/self/fd/" + strconv.Itoa(clusterDescriptor)
	}
	return cluster
}
