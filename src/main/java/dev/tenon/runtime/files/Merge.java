package dev.tenon.runtime.files;

import org.apache.poi.ss.util.CellRangeAddress;

/** A block of merged cells. Rows and columns count from 0, and the last of each is included. */
record Merge(int top, int bottom, int left, int right) {
  static Merge of(CellRangeAddress range) {
    return new Merge(
        range.getFirstRow(), range.getLastRow(), range.getFirstColumn(), range.getLastColumn());
  }
}
