package journal_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"reflect"
	"testing"

	"github.com/lamplight-coop/lamplight/netserver/internal/store/journal"
	"github.com/lamplight-coop/lamplight/netserver/internal/store/simdisk"
)

const firstSegment = "0000000000000001.journal"

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func filled(t testing.TB, batches int, segmentSize int64) *simdisk.Disk {
	t.Helper()
	disk := simdisk.New(0)
	j, _, err := replay(disk, 0)
	check(t, err)
	j.SegmentSize = segmentSize
	for n := range batches {
		_, err := j.Append(batchOf(n))
		check(t, err)
	}
	return disk
}

func oneSegment(t testing.TB, batches int) []byte {
	t.Helper()
	data, err := filled(t, batches, 1<<20).ReadFile(firstSegment)
	check(t, err)
	return data
}

func put(t testing.TB, disk *simdisk.Disk, name string, data []byte) *simdisk.Disk {
	t.Helper()
	_ = disk.Remove(name)
	file, err := disk.Create(name)
	check(t, err)
	_, err = file.WriteAt(data, 0)
	check(t, err)
	return disk
}

func TestEveryFlippedByteIsCaught(t *testing.T) {
	lastRecord := len(oneSegment(t, 2))
	for offset := range oneSegment(t, 3) {
		data := oneSegment(t, 3)
		data[offset] ^= 0x10
		disk := put(t, simdisk.New(0), firstSegment, data)
		if _, _, err := replay(disk, 3); !errors.Is(err, journal.ErrDamaged) {
			t.Fatalf("byte %d, with all 3 known to be saved: %v", offset, err)
		}
		_, found, err := replay(disk, 0)
		left, _ := disk.ReadFile(firstSegment)
		if offset < lastRecord && (!errors.Is(err, journal.ErrDamaged) || !bytes.Equal(left, data)) {
			t.Fatalf("byte %d is not refused untouched: %v", offset, err)
		}
		if offset >= lastRecord && (err != nil || len(found) != 2 || len(left) != lastRecord) {
			t.Fatalf("byte %d is not cut as a torn tail: %d batches, %v", offset, len(found), err)
		}
	}
}

func TestLostSegmentIsRefused(t *testing.T) {
	names, _ := filled(t, 4, 1).List()
	for _, name := range names[:3] {
		deleted := filled(t, 4, 1)
		check(t, deleted.Remove(name))
		for _, disk := range []*simdisk.Disk{deleted, put(t, filled(t, 4, 1), name, nil)} {
			if _, _, err := replay(disk, 0); !errors.Is(err, journal.ErrDamaged) {
				t.Errorf("without %s: %v", name, err)
			}
			if _, found, err := replay(disk, 3); err != nil || len(found) != 1 {
				t.Errorf("without %s, which is not needed: %v", name, err)
			}
		}
	}
}

func TestNewerFormatIsRefused(t *testing.T) {
	data := oneSegment(t, 1)
	data[11] = 2
	binary.BigEndian.PutUint32(data[20:], crc32.Checksum(data[:20], crc32.MakeTable(crc32.Castagnoli)))
	if _, _, err := replay(put(t, simdisk.New(0), firstSegment, data), 0); !errors.Is(err, journal.ErrNewer) {
		t.Error(err)
	}
}

func TestFailedFlushStartsANewSegment(t *testing.T) {
	disk := filled(t, 1, 1<<20)
	j, _, err := replay(disk, 0)
	check(t, err)
	disk.Faults.Sync = 1
	if _, err := j.Append(batchOf(1)); !errors.Is(err, simdisk.ErrFault) {
		t.Fatal(err)
	}
	disk.Faults.Sync = 0
	position, err := j.Append(batchOf(1))
	if names, _ := disk.List(); position != 2 || err != nil || len(names) != 2 {
		t.Errorf("position %d in %v: %v", position, names, err)
	}
}

// Whatever a segment holds, Open refuses it or yields a journal that works.
func FuzzOpen(f *testing.F) {
	f.Add(oneSegment(f, 3))
	f.Fuzz(func(t *testing.T, data []byte) {
		disk := put(t, simdisk.New(0), firstSegment, data)
		j, before, err := replay(disk, 0)
		if errors.Is(err, journal.ErrDamaged) || errors.Is(err, journal.ErrNewer) {
			return
		}
		check(t, err)
		_, err = j.Append(batchOf(9))
		check(t, err)
		_, after, err := replay(disk, 0)
		if err != nil || !reflect.DeepEqual(after, append(before, batchOf(9))) {
			t.Fatalf("%d batches became %d: %v", len(before), len(after), err)
		}
	})
}
