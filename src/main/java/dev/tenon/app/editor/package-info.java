/**
 * The join editor: a page in the browser, and the local server that answers it from Tenon's API.
 */
@NullMarked
package dev.tenon.app.editor;

import org.jspecify.annotations.NullMarked;
