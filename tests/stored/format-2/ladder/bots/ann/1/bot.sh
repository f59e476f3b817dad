while read -r line; do
    case $line in
    '{"type":"start"'*) bought= ;;
    '{"type":"end"'*) ;;
    *'"phase":"race"'*) echo 'Race Heaven' ;;
    *'"phase":"buy"'*) if [ "$bought" ]; then echo Done; else bought=yes; echo 'Buy 9 Angels'; fi ;;
    *'"phase":"hero"'*) echo 'Hero Mage # first try' ;;
    *) echo Resign ;;
    esac
done
