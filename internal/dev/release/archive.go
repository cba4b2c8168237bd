package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// stamp is the time of every file, so that an archive depends on its contents alone.
var stamp = time.Date(2000, time.January, 1, 12, 0, 0, 0, time.UTC)

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

// pack puts files into a folder, in the kind of archive that a system's users can open.
func pack(folder, system string, files []file) (name string, content []byte, err error) {
	files = slices.SortedFunc(slices.Values(files), func(a, b file) int { return strings.Compare(a.name, b.name) })
	extension, write := ".tar.gz", writeTar
	if system == "windows" {
		extension, write = ".zip", writeZip
	}
	var archive bytes.Buffer
	err = write(&archive, folder, files)
	return folder + extension, archive.Bytes(), err
}

func writeTar(w io.Writer, folder string, files []file) error {
	packed := gzip.NewWriter(w)
	archive := tar.NewWriter(packed)
	for _, f := range files {
		err := archive.WriteHeader(&tar.Header{Name: folder + "/" + f.name, Mode: int64(f.mode()), Size: int64(len(f.content)), ModTime: stamp})
		if err == nil {
			_, err = archive.Write(f.content)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), packed.Close())
}

func writeZip(w io.Writer, folder string, files []file) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		header := &zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: stamp}
		header.SetMode(f.mode())
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.content)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
