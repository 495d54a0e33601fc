/**
 * The MCP server: a few tools that between them reach the commands, over one WebSocket to the host.
 */
@NullMarked
package opencli.cli.mcp;

import org.jspecify.annotations.NullMarked;
