/* Ogg pages and packets through libogg, which checks each page's checksum. */
#include "formats/media/video_stream.h"

#include <string.h>

#include "formats/rules/image.h"

bool video_stream_fault(const VideoStream *stream, const char *reason) {
    Report report = {.rule = &rule_bad_video, .path = stream->parts.path};
    if (stream->parts.name != NULL) {
        return diagnose_report(&stream->diagnostics, &report, "the video '%s' cannot be played: %s",
                               stream->parts.name, reason);
    }
    report.hint = "make one with: ffmpeg -i INPUT -c:v libtheora -q:v 7 -c:a libvorbis OUTPUT.ogv";
    return diagnose_report(&stream->diagnostics, &report, "this video cannot be played: %s", reason);
}

static bool read_piece(VideoStream *stream) {
    PartSource parts = stream->parts;
    if (stream->next_part == parts.part_count) {
        return video_stream_fault(stream, "it is cut short");
    }
    if (!parts.read(parts.context, parts.entry, stream->next_part++, &stream->piece, &stream->diagnostics)) {
        return false;
    }
    if (stream->piece.size == 0) {
        return true;
    }
    char *room = ogg_sync_buffer(&stream->pages, (long)stream->piece.size);
    if (room == NULL) {
        return diagnose_out_of_memory(&stream->diagnostics);
    }
    memcpy(room, stream->piece.data, stream->piece.size);
    ogg_sync_wrote(&stream->pages, (long)stream->piece.size);
    return true;
}

static bool read_page(VideoStream *stream, ogg_page *page) {
    for (;;) {
        int status = ogg_sync_pageout(&stream->pages, page);
        if (status != 0) {
            return status > 0 || video_stream_fault(stream, "a page of it is damaged");
        }
        if (!read_piece(stream)) {
            return false;
        }
    }
}

static bool take_page(VideoStream *stream, ogg_page *page) {
    if (ogg_stream_pagein(&stream->packets, page) == 0) {
        stream->granule = ogg_page_granulepos(page);
        stream->packets_in_store = ogg_page_packets(page);
        return true;
    }
    return ogg_stream_check(&stream->packets) != 0 ? diagnose_out_of_memory(&stream->diagnostics)
                                                   : video_stream_fault(stream, "a page of it is damaged");
}

bool video_stream_open(VideoStream *stream, PartSource parts, const char *signature,
                       const Diagnostics *diagnostics) {
    *stream = (VideoStream){.parts = parts, .diagnostics = *diagnostics};
    ogg_sync_init(&stream->pages);
    ogg_page page;
    do {
        if (!read_page(stream, &page)) {
            return false;
        }
        if (!ogg_page_bos(&page)) {
            stream->ended = true;
            return true;
        }
    } while (!bytes_start_with((Bytes){page.body, (size_t)page.body_len}, signature));
    if (ogg_stream_init(&stream->packets, ogg_page_serialno(&page)) != 0) {
        return diagnose_out_of_memory(diagnostics);
    }
    stream->found = true;
    return take_page(stream, &page);
}

void video_stream_close(VideoStream *stream) {
    ogg_stream_clear(&stream->packets);
    ogg_sync_clear(&stream->pages);
    buffer_free(&stream->piece);
}

static bool is_used_up(const VideoStream *stream) {
    return stream->next_part == stream->parts.part_count && stream->pages.returned == stream->pages.fill;
}

bool video_stream_next(VideoStream *stream, ogg_packet *packet) {
    while (!stream->ended) {
        int status = ogg_stream_packetout(&stream->packets, packet);
        if (status != 0) {
            stream->packets_in_store--;
            return status > 0 || video_stream_fault(stream, "a page of it is missing");
        }
        /* Some encoders leave out the mark on the last page, so a file may also end with any whole page. */
        stream->ended = ogg_stream_eos(&stream->packets) || is_used_up(stream);
        ogg_page page;
        if (!stream->ended &&
            (!read_page(stream, &page) ||
             (ogg_page_serialno(&page) == stream->packets.serialno && !take_page(stream, &page)))) {
            return false;
        }
    }
    return true;
}
