/** RMI over mutual TLS 1.3, on one port, with an allow-list on all that is deserialized. */
@NullMarked
package dev.behest.protocol.link;

import org.jspecify.annotations.NullMarked;
