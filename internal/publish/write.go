package publish

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"sync"
)

// bufferSize lets most files, a study's page among them, reach the system in one call.
const bufferSize = 512 << 10

// fileWriter writes one file after another.
type fileWriter struct {
	buffer *bufio.Writer // in front of disk
	disk   diskWriter
}

var fileWriters = sync.Pool{New: func() any { return &fileWriter{buffer: bufio.NewWriterSize(nil, bufferSize)} }}

func (s *Staging) write(file File) error {
	opened, err := s.folder.createWithFolders(file.Path)
	if err != nil {
		return s.out.cannotWrite(err)
	}
	w := fileWriters.Get().(*fileWriter)
	defer fileWriters.Put(w)
	w.disk = diskWriter{ctx: s.ctx, file: opened}
	w.buffer.Reset(&w.disk)

	err = file.Write(w.buffer)
	if err == nil {
		err = w.buffer.Flush()
	}
	closeErr := opened.Close()
	if diskErr := cmp.Or(w.disk.err, closeErr); diskErr != nil {
		return s.out.cannotWrite(diskErr)
	}
	return err
}

// createWithFolders tries the file first, since its folder is usually there.
func (f folder) createWithFolders(name string) (openFile, error) {
	opened, err := f.create(name)
	if !errors.Is(err, fs.ErrNotExist) {
		return opened, err
	}
	if err := f.makeFolders(path.Dir(name)); err != nil {
		return opened, err
	}
	return f.create(name)
}

// makeFolders makes a folder and those around it, which another goroutine may be making too.
func (f folder) makeFolders(name string) error {
	err := f.makeFolder(name)
	if errors.Is(err, fs.ErrNotExist) && path.Dir(name) != "." {
		err = f.makeFolders(path.Dir(name))
		if err == nil {
			err = f.makeFolder(name)
		}
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// diskWriter stops when the build is interrupted, and keeps a fault of the disk apart from one of the content.
type diskWriter struct {
	ctx  context.Context
	file openFile
	err  error
}

func (w *diskWriter) Write(data []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.file.Write(data)
	if err != nil {
		w.err = err
	}
	return n, err
}
